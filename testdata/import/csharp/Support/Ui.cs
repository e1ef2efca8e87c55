using OpenQA.Selenium.Appium.Windows;

namespace Ledger.Support;

public static class Ui
{
    #region Don't "touch
    public static WindowsElement TryFindElementByAccessibilityId(this WindowsDriver<WindowsElement> driver, string id)
    {
        try { return driver.FindElementByAccessibilityId(id); } catch { return null; }
    }
    #endregion

    public static void ClickById(string id, int times = 1) => App.Session.TryFindElementByAccessibilityId(id)!.Click();

    public static void OpenTab(string title)
    {
        var xpath = string.Format("//TabItem[@Name='{0}']", title);
        App.Session.FindElementByXPath(xpath).Click();
    }

    public static WindowsElement Locate(How how, string what)
    {
        switch (how)
        {
            case How.Name: return App.Session.FindElementByName(what);
            default: return App.Session.FindElementByClassName(what);
        }
    }

    public static void NeverCalled(string name) => App.Session.FindElementByName(name).Click();
}
