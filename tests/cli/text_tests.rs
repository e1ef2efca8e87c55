//! The words of a list of text tests are a file format. These are the ones that version 1 wrote:
//! add to them, and never change one.

use serde_json::json;

use crate::sandbox::Sandbox;

/// A test is listed only if the dump can answer it, so this synthetic one has every attribute.
const PAGE_SOURCE: &str = r#"
<Window AcceleratorKey="" AccessKey="" AutomationId="main" ClassName="Frame" FrameworkId="WPF"
  FullDescription="Zqcanary" HasKeyboardFocus="False" HelpText="Zqcanary" IsContentElement="True"
  IsControlElement="True" IsEnabled="True" IsKeyboardFocusable="True" IsOffscreen="False"
  IsPassword="False" IsRequiredForForm="False" ItemStatus="" ItemType="" LocalizedControlType="window"
  Name="Zqcanary" Orientation="None" ProcessId="1" RuntimeId="42.1" Value="Zqcanary"
  x="0" y="0" width="9" height="9"/>
"#;

/// For the two properties that only FlaUI reads.
const JSON_DUMP: &str = r#"{"control_type": "Edit", "name": "Zqcanary", "value": "Zqcanary",
  "full_description": "Zqcanary"}"#;

/// A dialect and a query, and below them the entries that the query adds to the list.
const WORDINGS: &str = r#"
winappdriver //*[@Name='a']
    Name equals "a"
winappdriver //*[contains(@Name,'a')]
    Name contains "a"
winappdriver //*[starts-with(@Name,'a')]
    Name starts with "a"
winappdriver //*[@Name=@HelpText]
    xpath/25 Equal @Name @HelpText
winappdriver //*[@Name!=@HelpText]
    xpath/25 NotEqual @Name @HelpText
winappdriver //*[@Name<1]
    xpath/25 Less @Name 1
winappdriver //*[@Name<=1]
    xpath/25 LessOrEqual @Name 1
winappdriver //*[@Name>1]
    xpath/25 Greater @Name 1
winappdriver //*[@Name>=1.5]
    xpath/25 GreaterOrEqual @Name 1.5
winappdriver //*[@Name+1-2=-3]
    xpath/25 Equal Subtract Add @Name 1 2 Negate 3
winappdriver //*[@Name*2 div 3 mod 4=0]
    xpath/25 Equal Modulo Divide Multiply @Name 2 3 4 0
winappdriver //*[string(@x or @x and @y)=@Name]
    xpath/25 Equal String/1 or/2 @x and/2 @x @y @Name
winappdriver //*[(@Name|@HelpText)='a']
    xpath/25 Equal union/2 @Name @HelpText ? "a"
winappdriver //*[concat(@Name,name(),local-name(),namespace-uri())='a']
    xpath/25 Equal Concat/4 @Name Name/0 Name/0 NamespaceUri/0 ? "a"
winappdriver //*[string(contains(@Name,'a'))=starts-with(@Name,'b')]
    xpath/25 Equal String/1 Contains/2 @Name ? StartsWith/2 @Name ? "a" "b"
winappdriver //*[substring-before(@Name,'a')=substring-after(@Name,'b')]
    xpath/25 Equal SubstringBefore/2 @Name ? SubstringAfter/2 @Name ? "a" "b"
winappdriver //*[substring(@Name,1,2)=normalize-space(@Name)]
    xpath/25 Equal Substring/3 @Name 1 2 NormalizeSpace/1 @Name
winappdriver //*[string-length(@Name)=count(@*)]
    xpath/25 Equal StringLength/1 @Name Count/1 @*
winappdriver //*[translate(@Name,'a','b')=lang('en')]
    xpath/25 Equal Translate/3 @Name ? ? Lang/1 ? "a" "b" "en"
winappdriver //*[@Name=concat(boolean(1),not(true()),false())]
    xpath/25 Equal @Name Concat/3 Boolean/1 1 Not/1 True/0 False/0
winappdriver //*[number(@Name)=sum(@width|@height)]
    xpath/25 Equal Number/1 @Name Sum/1 union/2 @width @height
winappdriver //*[floor(@Name)=ceiling(round(1))]
    xpath/25 Equal Floor/1 @Name Ceiling/1 Round/1 1
winappdriver //*[@Name=count(id('a'))]
    xpath/25 Equal @Name Count/1 Id/1 ? "a"
winappdriver //*[@*[position()!=last()]='a']
    xpath/25 Equal @*[] NotEqual Position/0 Last/0 ? "a"
winappdriver //*[@*[2]='a']
    xpath/25 Equal @*[FromStart(2)-FromStart(2)] ? "a"
winappdriver //*[@*[position()>1][position()<last()-1]='a']
    xpath/25 Equal @*[FromStart(2)-FromEnd(1)][FromStart(1)-FromEnd(3)] ? "a"
winappdriver //*[@*[.='a']='b']
    xpath/25 Equal @*[] Equal @node() ? ? "a" "b"
winappdriver //*[@node()='a']
    xpath/25 Equal @node() ? "a"
winappdriver //*[string(@text())=@Name]
    xpath/25 Equal String/1 @nothing @Name
winappdriver //*[@Name=concat('a',false() and @IsSelected)]
    xpath/25 Equal @Name Concat/2 ? and/2 False/0 @IsSelected "a"
winappdriver //*[string(@Unknown)=@Name]
    xpath/25 Equal String/1 @? @Name "Unknown"
winappdriver //*[@*[.='a'][name()='Name']]
    xpath/25 @*[][] Equal @node() ? Equal Name/0 ? "a" "Name"
winappdriver //*[@Name=concat(@AcceleratorKey,@AccessKey,@AutomationId,@ClassName)]
    xpath/25 Equal @Name Concat/4 @AcceleratorKey @AccessKey @AutomationId @ClassName
winappdriver //*[@Name=concat(@FrameworkId,@ItemStatus,@ItemType,@Orientation)]
    xpath/25 Equal @Name Concat/4 @FrameworkId @ItemStatus @ItemType @Orientation
winappdriver //*[@Name=concat(@LocalizedControlType,@ProcessId,@RuntimeId)]
    xpath/25 Equal @Name Concat/3 @LocalizedControlType @ProcessId @RuntimeId
winappdriver //*[@Name=concat(@HasKeyboardFocus,@IsContentElement,@IsControlElement)]
    xpath/25 Equal @Name Concat/3 @HasKeyboardFocus @IsContentElement @IsControlElement
winappdriver //*[@Name=concat(@IsEnabled,@IsKeyboardFocusable,@IsOffscreen)]
    xpath/25 Equal @Name Concat/3 @IsEnabled @IsKeyboardFocusable @IsOffscreen
winappdriver //*[@Name=concat(@IsPassword,@IsRequiredForForm)]
    xpath/25 Equal @Name Concat/2 @IsPassword @IsRequiredForForm
novawindows //*[concat(@Name,@ControlType,@IsEnabled=true())='a']
    xpath/26 Equal Concat/3 @Name @ControlType IsEnabled=true ? "a"
novawindows //*[@Name=string(@*[position()>1])]
    xpath/26 Equal @Name String/1 @*[FromStart(2)-FromEnd(1)]
novawindows //*[starts-with(@Name,'a')]
    trimmed Name starts with "a"
winapp a --type Button
    Name contains in any case "a"
    Name equals in any case "a"
flaui //*[@Name=@FullDescription]
    xpath/12 Equal @Name @FullDescription
flaui FindFirstChild(cf.ByName("a", PropertyConditionFlags.IgnoreCase))
    Name equals in any case "a"
flaui FindFirstChild(cf.ByName("a", IgnoreCase | MatchSubstring))
    Name contains in any case "a"
flaui FindFirstChild(cf.ByValue("a"))
    Value equals "a"
pywinauto child_window(title="a")
    title equals "a"
pywinauto child_window(title_re="a.*")
    title matches "a.*"
uiautomation Control(RegexName='"\\d')
    Name matches "\"\\d"
"#;

fn listed_tests(dialect: &str, query: &str) -> Vec<String> {
    let sandbox = Sandbox::new();
    let selector = json!({"id": "s", "dialect": dialect, "query": query});
    sandbox.write("c.json", json!({"version": 1, "selector": [selector]}).to_string());
    sandbox.write("dump", if dialect == "flaui" { JSON_DUMP } else { PAGE_SOURCE });
    sandbox.run("redact dump --out safe.json --catalog c.json").exits(0);
    let list = sandbox.read_json("c.text-tests.json");
    let entries = list["tests"].as_array().unwrap();
    entries.iter().map(|entry| entry["test"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn every_word_is_as_version_1_wrote_it() {
    let mut lines = WORDINGS.trim().lines().peekable();
    while let Some(heading) = lines.next() {
        let (dialect, query) = heading.split_once(' ').unwrap();
        let mut expected = Vec::new();
        while let Some(entry) = lines.next_if(|line| line.starts_with(' ')) {
            expected.push(entry.trim_start());
        }
        assert_eq!(listed_tests(dialect, query), expected, "{heading}");
    }
}
