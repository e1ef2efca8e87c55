class PortalTests
{
    void SignsIn()
    {
        var driver = new ChromeDriver();
        driver.FindElement(By.Name("Zqcanary user")).SendKeys("a");
        driver.FindElement(By.XPath("//div[@id='menu']")).Click();
    }
}
