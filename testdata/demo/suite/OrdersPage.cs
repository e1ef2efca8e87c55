// Synthetic: a page object for the order desk in ../before and ../screens.
using OpenQA.Selenium.Appium.Windows;

public class OrdersPage
{
    private readonly WindowsDriver<WindowsElement> session;

    public WindowsElement NewOrder => session.FindElementByAccessibilityId("btnNewOrder");
    public WindowsElement Export => session.FindElementByAccessibilityId("btnExport");
    public WindowsElement Search => session.FindElementByXPath("//Edit[@AutomationId='txtSearch']");
}
