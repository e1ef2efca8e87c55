// Stands in for Selenium 4 with Appium 5, or under SELENIUM3 for Selenium 3 with Appium 4.
// What the helper touches has the real names, namespaces and behaviour. The rest is cut short.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text.RegularExpressions;
using System.Threading.Tasks;
using OpenQA.Selenium.Remote;

#if SELENIUM3
namespace OpenQA.Selenium.Remote
#else
namespace OpenQA.Selenium
#endif
{
    public class Command
    {
        public string Name { get; set; }
        public Dictionary<string, object> Parameters { get; set; }
    }

    public class Response
    {
        public object Value { get; set; }
    }

    public interface ICommandExecutor : IDisposable
    {
        Response Execute(Command commandToExecute);
#if !SELENIUM3
        Task<Response> ExecuteAsync(Command commandToExecute);
#endif
    }
}

namespace OpenQA.Selenium.Remote
{
    public class HttpCommandExecutor : ICommandExecutor
    {
#if SELENIUM3
        private const string Prefix = "/legacy/session/";
#else
        private const string Prefix = "/session/";
#endif
        private static readonly Dictionary<string, string> Paths = new Dictionary<string, string>
        {
            ["findElement"] = "/element",
            ["findElements"] = "/elements",
            ["findChildElement"] = "/element/{id}/element",
            ["findChildElements"] = "/element/{id}/elements",
            ["clickElement"] = "/element/{id}/click",
            ["getPageSource"] = "/source",
        };

        private readonly string session = MockServer.StartSession();

        public Response Execute(Command command)
        {
            // The real one also takes out of the parameters what goes into the URL.
            command.Parameters.TryGetValue("id", out object id);
            command.Parameters.Remove("id");
            string body = "{" + string.Join(",", command.Parameters.Select(p => $"\"{p.Key}\": \"{p.Value}\"")) + "}";
            string reply = MockServer.Send(Prefix + session + Paths[command.Name].Replace("{id}", (string)id ?? "none"), body);
            object[] elements = Regex.Matches(reply, "\"(ELEMENT|element-[^\"]*)\": \"(.*?)\"").Cast<Match>()
                .Select(match => (object)new Dictionary<string, object> { [match.Groups[1].Value] = match.Groups[2].Value })
                .ToArray();
            if (MockServer.Text(reply, "error") is string error)
            {
                return new Response { Value = new Dictionary<string, object> { ["error"] = error } };
            }
            return new Response { Value = command.Name.EndsWith("Elements") ? elements : elements.FirstOrDefault() ?? MockServer.Text(reply, "value") };
        }

        public Task<Response> ExecuteAsync(Command command) => Task.Run(() => Execute(command));

        public void Dispose() => MockServer.Send(Prefix + session);
    }
}

namespace OpenQA.Selenium
{
    public class NoSuchElementException : Exception { }

    public class By
    {
        public string Using { get; set; }
        public string Value { get; set; }

        public static By XPath(string xpath) => new By { Using = "xpath", Value = xpath };
    }

    public interface ISearchContext
    {
        WebElement FindElement(By by);
        WebElement[] FindElements(By by);
    }

    public interface IWebDriver : ISearchContext, IDisposable
    {
        string PageSource { get; }
    }

    public class WebDriver : IWebDriver
    {
        protected WebDriver(ICommandExecutor executor) => CommandExecutor = executor;

        public ICommandExecutor CommandExecutor { get; }
        public string PageSource => (string)Execute("getPageSource", null, null);

        public WebElement FindElement(By by) => Find("findElement", null, by)[0];
        public WebElement[] FindElements(By by) => Find("findElements", null, by);
        public void Dispose() => CommandExecutor.Dispose();

        internal WebElement[] Find(string name, string id, By by)
        {
            object value = Execute(name, id, by);
            var elements = (value as object[] ?? new[] { value }).Cast<Dictionary<string, object>>();
            return elements.Select(element => new WebElement(this, (string)element.Values.Single())).ToArray();
        }

        internal object Execute(string name, string id, By by)
        {
            var command = new Command { Name = name, Parameters = new Dictionary<string, object>() };
            if (id != null) command.Parameters["id"] = id;
            if (by != null) command.Parameters["using"] = by.Using;
            if (by != null) command.Parameters["value"] = by.Value;
#if SELENIUM3
            object value = CommandExecutor.Execute(command).Value;
#else
            object value = Task.Run(() => CommandExecutor.ExecuteAsync(command)).GetAwaiter().GetResult().Value;
#endif
            if (value is Dictionary<string, object> reply && reply.TryGetValue("error", out object error))
            {
                throw error.Equals("no such element") ? new NoSuchElementException() : new Exception((string)error);
            }
            return value;
        }
    }

    public class WebElement : ISearchContext
    {
        private readonly WebDriver driver;
        private readonly string id;

        internal WebElement(WebDriver driver, string id)
        {
            this.driver = driver;
            this.id = id;
        }

        public WebElement FindElement(By by) => driver.Find("findChildElement", id, by)[0];
        public WebElement[] FindElements(By by) => driver.Find("findChildElements", id, by);
        public void Click() => driver.Execute("clickElement", id, null);
    }
}

namespace OpenQA.Selenium.Appium
{
    public static class MobileBy
    {
        public static By AccessibilityId(string id) => new By { Using = "accessibility id", Value = id };
    }

    internal class AppiumCommandExecutor : ICommandExecutor
    {
        private ICommandExecutor RealExecutor = new HttpCommandExecutor();

        public Response Execute(Command command) => RealExecutor.Execute(command);
#if !SELENIUM3
        public Task<Response> ExecuteAsync(Command command) => RealExecutor.ExecuteAsync(command);
#endif
        public void Dispose() => RealExecutor.Dispose();
    }

    public class WindowsDriver : WebDriver
    {
        public WindowsDriver() : base(new AppiumCommandExecutor()) { }

        // The real one refuses unless its executor is of its own type.
        public void RegisterCustomDriverCommand() => _ = (AppiumCommandExecutor)CommandExecutor;
    }
}
