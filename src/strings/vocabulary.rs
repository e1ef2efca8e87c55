//! Tells the words and names that belong to toolkits from the paths and addresses of a user.

use std::sync::LazyLock;

use foldhash::HashSet;

use super::disguises;
use super::words::control_kinds;

/// Captions so common that an id which repeats one gives nothing away.
const UI_WORDS: &str = "\
    a about account add address all an and app application apply area arrow as at back bar bold \
    bottom box browse button by calendar cancel caption cell check checkbox clear close collapse \
    color column combo command container content context control copy custom cut data date \
    decrease default delete description details dialog dismiss display document done down \
    download drop dropdown edit editor element email end enter error exit expand export field \
    file filter find first folder font footer for form format forward frame from full general \
    graph grid group header help hide history home horizontal icon id image import in increase \
    info input insert italic item items label large last layout left light line link list load \
    log login logout main maximise maximize media menu message minimise minimize mode more move \
    name nav navigation new next no none notification of off ok on open option options or out \
    output overflow page pane panel password paste pause play position preview previous print \
    progress properties quit radio redo refresh remove rename replace reset resize restore \
    result results retry ribbon right root row run save screen scroll scrollbar search select \
    send separator settings share show sign size slider small sort split start status stop \
    submit system tab table tabs task text the thumb time title to toggle tool toolbar tools \
    top tree type underline undo up update upload user username value vertical view volume \
    window windows with yes zoom \
    保存 确定 取消 关闭 打开 删除 搜索 发送 编辑 文件 帮助 设置 登录 按钮 最小化 最大化 还原 \
    添加 新建 提交 返回 刷新 菜单 系统 列表 窗口 查询 退出 打印 导出 导入";

/// Words that apps use for their pages, sections and fields, and that name no person.
const APP_WORDS: &str = "\
    access action active activity admin advanced alert amount analysis analytic appearance appointment \
    archive asset attachment audio audit backup balance basic billing board body bookmark browser \
    budget build call camera cart catalog category change channel chart checkout city class client \
    code comment company config configuration connection console count country create currency \
    current dashboard database debug design detail developer device diagnostic draft employee entry \
    event explorer extension favorite favourite feedback finance function gallery game inbox index \
    information inventory invoice issue job key keyboard language level library license location \
    mail management manager map memory misc model module monitor my network node note number \
    operator order other overview parameter payment performance permission personal phone picture \
    plugin port preference price privacy process product project property purchase quantity query \
    queue recent record report request resource review role rule sale schedule section security \
    selected selection server service setting setup sheet shipping shop source standard state \
    statistic step stock storage store style summary supplier support sync tag team template \
    terminal test theme ticket total transaction unit vendor version video viewer warning welcome \
    widget workspace";

/// Words for an element that an app repeats for each record of its data.
const RECORD_WORDS: &str = "\
    avatar card chat contact conversation customer friend member patient person profile row \
    session thread tile user";

/// Ids and classes with these prefixes are made from memory addresses and hashes, never from text.
const TOOLKIT_PREFIXES: [&str; 3] = ["WindowsForms10.", "Afx:", "ATL:"];

/// Phone, account and card numbers have at least so many digits.
const SHORTEST_PERSONAL_NUMBER: usize = 8;

/// Class names, framework ids and part ids that Windows and its toolkits define.
const TOOLKIT_NAMES: &str = "\
    Win32 WinForm WPF XAML Qt Chrome DirectUI InternetExplorer Gecko Avalonia JavaFX \
    #32768 #32769 #32770 ApplicationFrameInputSinkWindow ApplicationFrameTitleBarWindow \
    ApplicationFrameWindow AppBarButton AutoSuggestBox Border Button CabinetWClass Calendar \
    CheckBox Chrome_RenderWidgetHostHWND Chrome_WidgetWin_0 Chrome_WidgetWin_1 ComboBox \
    ComboBoxEx32 ComboBoxItem ComboLBox ContentPresenter ContextMenu DataGrid DataGridCell \
    DataGridColumnHeader DataGridRow DatePicker DirectUIHWND Edit Expander Frame Grid GridView \
    GridViewItem GroupBox Hyperlink HyperlinkButton Image Label LandmarkTarget ListBox \
    ListBoxItem ListView ListViewItem Menu MenuBar MenuFlyout MenuFlyoutItem MenuItem \
    NamedContainerAutomationPeer Pane PasswordBox Pivot PivotItem Popup ProgressBar QCheckBox \
    QComboBox QFrame QLabel QLineEdit QMainWindow QPushButton QWidget RadioButton ReBarWindow32 \
    RepeatButton RichEdit20W RICHEDIT50W RichEditBox RichTextBox ScrollBar ScrollViewer Separator \
    Shell_TrayWnd Slider Static StatusBar SysHeader32 SysListView32 SysTabControl32 SysTreeView32 \
    TabControl TabItem TextBlock TextBox Thumb ToggleButton ToggleSwitch ToolBar ToolbarWindow32 \
    ToolTip TreeView TreeViewItem Window Windows.UI.Core.CoreWindow msctls_progress32 \
    msctls_statusbar32 msctls_trackbar32 \
    Close Maximize Minimize Restore SystemMenuBar TitleBar";

const FILE_EXTENSIONS: &str = "\
    7z accdb avi bak bat bmp cfg cmd cpp cs csv db dcm dll doc docm docx dwg eml exe gif gz heic \
    htm html ini iso jar java jpeg jpg js json kdbx lnk log m4a md mdb mkv mov mp3 mp4 msg msi odp \
    ods odt ofx pdf pem pfx png ppt pptx ps1 psd pst py qbw qif rar rs rtf sln sql svg tar tif \
    tiff toml ts tsv txt vcf vsdx wav webp xls xlsb xlsm xlsx xml yaml yml zip";

/// The parts of a web host's name that no object path has.
const HOST_ENDINGS: &str = "co com edu gov org";

const LONGEST_WORD: usize = 16;

type Words = LazyLock<HashSet<&'static [u8]>>;

fn split(list: &'static str) -> HashSet<&'static [u8]> {
    list.split_whitespace().map(str::as_bytes).collect()
}

fn holds_in_any_case(words: &Words, word: &str) -> bool {
    let mut buffer = [0; LONGEST_WORD];
    buffer.get_mut(..word.len()).is_some_and(|lower| {
        lower.copy_from_slice(word.as_bytes());
        lower.make_ascii_lowercase();
        words.contains(&*lower)
    })
}

pub(crate) fn is_ui_word(word: &str) -> bool {
    static WORDS: Words = LazyLock::new(|| split(UI_WORDS));
    holds_in_any_case(&WORDS, word)
}

pub(crate) fn is_record_word(word: &str) -> bool {
    static WORDS: Words = LazyLock::new(|| split(RECORD_WORDS));
    holds_in_any_case(&WORDS, word)
}

/// A word, or its plural, that any app's ids could have.
pub(crate) fn is_common_word(word: &str) -> bool {
    static WORDS: Words =
        LazyLock::new(|| [UI_WORDS, APP_WORDS, RECORD_WORDS].into_iter().flat_map(split).collect());
    holds_in_any_case(&WORDS, word)
        || control_kinds(word) != 0
        || word
            .strip_suffix(['s', 'S'])
            .is_some_and(|one| one.len() > 2 && holds_in_any_case(&WORDS, one))
}

/// `Main.Log` is an object path; `main.log` and `MAIN.LOG` are files.
fn starts_with_file_or_host_ending(after_dot: &str) -> bool {
    static WORDS: Words =
        LazyLock::new(|| [FILE_EXTENSIONS, HOST_ENDINGS].into_iter().flat_map(split).collect());
    let word = after_dot.split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default();
    let is_mixed_case = word.contains(char::is_lowercase) && word.contains(char::is_uppercase);
    !is_mixed_case && holds_in_any_case(&WORDS, word)
}

pub(crate) fn is_toolkit_name(identifier: &str) -> bool {
    static NAMES: Words = LazyLock::new(|| split(TOOLKIT_NAMES));
    NAMES.contains(identifier.as_bytes())
}

pub(crate) fn is_made_by_toolkit(identifier: &str) -> bool {
    is_toolkit_name(identifier) || has_toolkit_prefix(identifier)
}

fn has_toolkit_prefix(identifier: &str) -> bool {
    TOOLKIT_PREFIXES.iter().any(|prefix| identifier.starts_with(prefix))
}

/// Whether an id gives something away by its shape, whatever text is near it.
pub(crate) fn looks_personal(id: &str) -> bool {
    has_personal_shape(id)
        || (disguises::has_escape(id)
            && disguises::unescaped(id).is_some_and(|plain| has_personal_shape(&plain)))
}

fn has_personal_shape(id: &str) -> bool {
    is_address(id) || has_long_number(id) || (!id.is_ascii() && id.contains(is_emoji))
}

/// Whether it has enough digits for a phone or account number. They may be in groups, as in
/// `(202) 555-0143`. A lone digit is an index, as in `cell_1_2_3`, and restarts the count.
pub(crate) fn has_long_number(id: &str) -> bool {
    const WIDEST_GAP: usize = 3;
    if id.len() < SHORTEST_PERSONAL_NUMBER {
        return false;
    }
    let mut in_earlier_groups = 0;
    let mut in_group = 0;
    let mut gap = 0;
    for c in id.chars() {
        if c.is_numeric() {
            in_group += 1;
            gap = 0;
            if in_group > 1 && in_earlier_groups + in_group >= SHORTEST_PERSONAL_NUMBER {
                return !has_toolkit_prefix(id);
            }
        } else if in_earlier_groups + in_group > 0 {
            gap += 1;
            let ends_number = c.is_alphabetic() || gap > WIDEST_GAP || in_group == 1;
            in_earlier_groups = if ends_number { 0 } else { in_earlier_groups + in_group };
            in_group = 0;
        }
    }
    false
}

fn is_emoji(c: char) -> bool {
    matches!(c, '\u{2600}'..='\u{27BF}' | '\u{1F000}'..='\u{1FAFF}')
}

/// A path, a file name, a web or mail address, or a CSS class made from a file's name.
fn is_address(id: &str) -> bool {
    if !id.contains(['\\', '/', '.', '@', '-']) {
        return false;
    }
    let is_path = id.contains('\\')
        || id.starts_with(['/', '~'])
        || id.contains(":/")
        || id.matches('/').count() >= 2;
    is_path
        || id.contains("www.")
        || id.split('.').skip(1).any(starts_with_file_or_host_ending)
        || id.split('@').skip(1).any(|host| host.starts_with(|c: char| c.is_ascii_alphanumeric()))
        || id.split(' ').any(|class| class.contains("-name-") && class.ends_with("-icon"))
}
