using FlaUI.Core;

class AccountTests
{
    Window window;

    void SetUp() { window = app.GetMainWindow(automation); }

    void Adds(AutomationElement dialog)
    {
        var addButton = window.FindFirstDescendant(c => c.ByName("Zqcanary add")
            .And(c.ByControlType(ControlType.Button)))?.AsButton();
        var thirdTab = window.FindFirstChild("tabs").FindAllChildren(_ => _.ByControlType(ControlType.TabItem))[2];
        var isEdit = factory.ByClassName("TextBox").Or(factory.ByAutomationId(Ledger.Support.Ids.Total));
        dialog.FindAllDescendants(isEdit);
        automation.GetDesktop().FindFirstByXPath("/Window/Button[2]");
        window.FindFirst(TreeScope.Children, new PropertyCondition(AutomationElement.AutomationIdProperty, "status"));
        window.FindFirstDescendant(x => x.ByName(NextAccount()));
        window.FindFirstNested(cf => new ConditionBase[] { cf.Menu(), cf.ByAutomationId("file") });
        accounts.FindAll(account => account.IsOpen);
    }
}
