// Searches as it is told, with the stand-in for Selenium or for FlaUI. See ../player.py.
// With the argument "suite", it runs that library's mock suite instead.
using System;
using System.Linq;
using System.Threading.Tasks;
#if FLAUI
using FlaUI.Core;
using FlaUI.Core.AutomationElements;
#else
using OpenQA.Selenium;
using OpenQA.Selenium.Appium;
#endif

public static class Player
{
    public static void Main(string[] args)
    {
        if (args.Contains("suite"))
        {
            Task.WaitAll(OrdersTests.All.Select(test => Task.Factory.StartNew(test, TaskCreationOptions.LongRunning)).ToArray());
            return;
        }
        while (Console.ReadLine() is string line)
        {
            string[] words = line.Split(' ');
            if (words[0] == "start")
            {
                Start();
                Console.WriteLine("started");
            }
            else
            {
                Console.WriteLine(Search(words[0], words.Skip(1).ToArray()) ? "found" : "missing");
            }
        }
    }

#if FLAUI
    private static AutomationBase automation;

    private static void Start() => automation = UiaCaptureFlaUI.NewAutomation();

    private static bool Search(string verb, string[] ids)
    {
        AutomationElement start = automation.GetDesktop().FindFirstChild(ids[0]);
        foreach (string id in ids.Skip(1))
        {
            if (verb == "all") return start.FindAllDescendants(cf => cf.ByAutomationId(id)).Length > 0;
            start = verb == "xpath" ? start?.FindFirstByXPath($"//*[@AutomationId='{id}']") : start?.FindFirstDescendant(id);
        }
        return start != null;
    }
#else
    private static WindowsDriver driver;

    private static void Start() => driver = OrdersTests.StartDriver();

    private static bool Search(string verb, string[] ids)
    {
        ISearchContext start = driver;
        try
        {
            foreach (string id in ids)
            {
                By by = MobileBy.AccessibilityId(id);
                if (verb == "all" && id == ids.Last()) return start.FindElements(by).Length > 0;
                start = start.FindElement(by);
            }
            return true;
        }
        catch (NoSuchElementException)
        {
            return false;
        }
    }
#endif
}
