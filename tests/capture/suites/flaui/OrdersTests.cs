using System;
using System.Threading;
using FlaUI.Core.AutomationElements;

// Its tests run at once, each on a thread and an automation of its own.
public static class OrdersTests
{
    public static readonly Action[] All = { Dialog, Dialog, OwnWindow, Wait, RawView, Exit };

    private static AutomationElement StartApp() => UiaCaptureFlaUI.NewAutomation().FromHandle(IntPtr.Zero);

    private static void Dialog()
    {
        AutomationElement window = StartApp();
        window.FindFirstDescendant("btnSettings").Click();
        var dialog = window.FindFirstDescendant("dlgSettings");
        dialog.FindFirstDescendant(cf => cf.ByAutomationId("chkBackup")).Click();
        dialog.FindFirstChild("btnOk").Click();
    }

    private static void OwnWindow()
    {
        var automation = UiaCaptureFlaUI.NewAutomation();
        automation.FromHandle(IntPtr.Zero).FindFirstDescendant("btnAbout").Click();
        var about = automation.GetDesktop().FindFirstChild("dlgAbout");
        about.FindFirstByXPath("//Button[@AutomationId='btnOk']").Click();
    }

    private static void Wait()
    {
        AutomationElement window = StartApp();
        window.FindFirstDescendant("btnReport").Click();
        while (window.FindFirstDescendant("btnPrint") == null) Thread.Sleep(50);
        window.FindFirstByXPath("//List[@AutomationId='lstTotals']").FindAllChildren()[1].Click();
    }

    private static void RawView()
    {
        AutomationElement window = StartApp();
        window.FindFirstDescendant(cf => cf.ByValue("Walk-in")).Parent.FindFirstChild("txtPin").Click();
    }

    private static void Exit() => StartApp().FindFirstDescendant("btnExit").Click();
}
