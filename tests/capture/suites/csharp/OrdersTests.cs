using System;
using System.Threading;
using OpenQA.Selenium;
using OpenQA.Selenium.Appium;

// Its tests run at once, each on a thread and a driver of its own.
public static class OrdersTests
{
    public static readonly Action[] All = { Dialog, Dialog, Wait, Exit };

    public static WindowsDriver StartDriver()
    {
        var driver = new WindowsDriver();
        UiaCapture.Attach(driver);
        driver.RegisterCustomDriverCommand();
        return driver;
    }

    private static void Dialog()
    {
        WindowsDriver driver = StartDriver();
        driver.FindElement(MobileBy.AccessibilityId("btnSettings")).Click();
        var dialog = driver.FindElement(MobileBy.AccessibilityId("dlgSettings"));
        dialog.FindElement(MobileBy.AccessibilityId("chkBackup")).Click();
        dialog.FindElement(By.XPath("//Button[@Name='Ok']")).Click();
    }

    private static void Wait()
    {
        WindowsDriver driver = StartDriver();
        driver.FindElement(MobileBy.AccessibilityId("btnReport")).Click();
        while (driver.FindElements(MobileBy.AccessibilityId("btnPrint")).Length == 0) Thread.Sleep(50);
    }

    private static void Exit()
    {
        using (WindowsDriver driver = StartDriver())
        {
            driver.FindElement(MobileBy.AccessibilityId("btnExit")).Click();
        }
    }
}
