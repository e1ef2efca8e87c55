using Ledger.Support;
using static Ledger.Support.Ids;

public class LedgerPage
{
    private WindowsDriver<WindowsElement> session => App.Session;
    private static readonly By Rows = By.ClassName("LedgerRow");

    public WindowsElement PostButton => this.session.TryFindElementByAccessibilityId(Ids.Post);
    public WindowsElement TotalLabel { get { return session.FindElementByAccessibilityId (Total); } }
    public WindowsElement Export { get; } = App.Session.FindElement(MobileBy.AccessibilityId(Ids.Menu.Export));

    [FindsBy(How = How.Name, Using = "Zqcanary \"draft\"\tcopy")]
    public IList<IWebElement> Drafts { get; set; }

    public void Review(AppiumWebElement card, bool isGerman)
    {
        // session.FindElementByName("Zqcanary commented out");
        /* session.FindElementByName("Zqcanary too"); */
        Log("session.FindElementByName(\"Zqcanary in a string\")", '"');
        var grid = session.FindElementByAccessibilityId("ledgerGrid");
        var count = grid.FindElements(Rows).Count;
        card.FindElementByName("Zqcanary ${amount}").Click();
        session.FindElementByName(isGerman ? "Zqcanary de" : "Zqcanary en").Click();
        foreach (var Filter in Load()) session.FindElementByAccessibilityId(Filter);
        session.FindElementByXPath($"//DataItem[{count}]");
        session.FindElementByXPath("//Button[@Name='Zqcanary'");
        document.GetElementsByTagName("row");
    }

    public void Recorded()
    {
        string xpath = "/Pane[@ClassName=\"#32769\"]/Window[@AutomationId=\"ledgerMain\"]";
        session.FindElementByXPath(xpath);
        xpath = """//Edit[@AutomationId="memo"]""";
        session.FindElementByXPath(xpath);
    }

    public void Wrapped()
    {
        Ui.ClickById(Filter);
        Ui.ClickById(times: 2, id: "ledgerPost");
        Ui.OpenTab("Zqcanary reports");
        Ui.Locate(How.Name, "Zqcanary located");
        Ui.Locate(Pick(), "Zqcanary somehow");
        Kit.Press("Zqcanary from a package");
    }
}
