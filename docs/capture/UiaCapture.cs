// Saves the page source for uia-selector-report, from Selenium 3 or 4 and Appium's .NET client.
//
// Call UiaCapture.Attach(driver) on each new driver. It does nothing unless UIA_CAPTURE_DIR names a
// folder. It saves when a locator first finds something, and when a search fails. The files hold
// the text that was on screen, so do not commit them.

// This is C# 7.3, for .NET Framework, and so has no nullable annotations.
#pragma warning disable CS8600, CS8601, CS8602, CS8603, CS8604, CS8610, CS8618, CS8619, CS8620, CS8625, CS8765

using System;
using System.Collections;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.ExceptionServices;
using System.Security.Cryptography;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using OpenQA.Selenium;
using OpenQA.Selenium.Remote;
#if !NETCOREAPP
using System.Runtime.Remoting.Messaging;
using System.Runtime.Remoting.Proxies;
#endif

public static class UiaCapture
{
    private const string Extension = ".xml";
    private static readonly string Folder = Environment.GetEnvironmentVariable("UIA_CAPTURE_DIR");
    private static readonly string[] Searches = { "findElement", "findElements", "findChildElement", "findChildElements" };

    /// <summary>Watches the searches of a driver and of its elements.</summary>
    public static void Attach(IWebDriver driver)
    {
        if (string.IsNullOrEmpty(Folder)) return;
        try
        {
            // Every command goes through an executor, and there is no public way to replace it.
            // Appium's has another inside it, and must itself keep its type.
            object owner = driver;
            FieldInfo field = ExecutorField(owner);
            while (ExecutorField(field.GetValue(owner)) is FieldInfo inner)
            {
                owner = field.GetValue(owner);
                field = inner;
            }
            var watcher = new Watcher(driver, field.GetValue(owner));
            field.SetValue(owner, ExecutorProxy.Create(watcher.Invoke));
        }
        catch (Exception error)
        {
            Recorder.Warn(error);
        }
    }

    private static FieldInfo ExecutorField(object owner)
    {
        for (Type type = owner.GetType(); type != null; type = type.BaseType)
        {
            foreach (FieldInfo field in type.GetFields(BindingFlags.Instance | BindingFlags.NonPublic))
            {
                if (field.FieldType == typeof(ICommandExecutor)) return field;
            }
        }
        return null;
    }

    // ICommandExecutor has other members in each release of Selenium, so it is implemented at run time.
#if NETCOREAPP
    /// <summary>Public only because DispatchProxy needs that.</summary>
    public class ExecutorProxy : DispatchProxy
    {
        private Func<MethodInfo, object[], object> invoke;

        internal static object Create(Func<MethodInfo, object[], object> invoke)
        {
            object proxy = Create<ICommandExecutor, ExecutorProxy>();
            ((ExecutorProxy)proxy).invoke = invoke;
            return proxy;
        }

        /// <inheritdoc />
        protected override object Invoke(MethodInfo targetMethod, object[] args) => invoke(targetMethod, args);
    }
#else
    private sealed class ExecutorProxy : RealProxy
    {
        private Func<MethodInfo, object[], object> invoke;

        private ExecutorProxy() : base(typeof(ICommandExecutor)) { }

        internal static object Create(Func<MethodInfo, object[], object> invoke) =>
            new ExecutorProxy { invoke = invoke }.GetTransparentProxy();

        public override IMessage Invoke(IMessage message)
        {
            var call = (IMethodCallMessage)message;
            try
            {
                object result = invoke((MethodInfo)call.MethodBase, call.Args);
                return new ReturnMessage(result, null, 0, call.LogicalCallContext, call);
            }
            catch (Exception error)
            {
                return new ReturnMessage(error, call);
            }
        }
    }
#endif

    private sealed class Watcher
    {
        private readonly IWebDriver driver;
        private readonly object executor;
        private readonly Recorder recorder = new Recorder();
        // By element id. "OK" within one dialog is another locator than "OK" within the next.
        private readonly Dictionary<string, string> foundBy = new Dictionary<string, string>();

        public Watcher(IWebDriver driver, object executor)
        {
            this.driver = driver;
            this.executor = executor;
        }

        public object Invoke(MethodInfo method, object[] args)
        {
            if (!(args?.FirstOrDefault() is Command command) || !Searches.Contains(command.Name))
            {
                return Forward(method, args);
            }
            lock (recorder)
            {
                return Watch(command, () => Forward(method, args));
            }
        }

        private object Forward(MethodInfo method, object[] args)
        {
            try
            {
                return method.Invoke(executor, args);
            }
            catch (TargetInvocationException wrapper)
            {
                ExceptionDispatchInfo.Capture(wrapper.InnerException).Throw();
                throw;
            }
        }

        private object Watch(Command command, Func<object> search)
        {
            command.Parameters.TryGetValue("id", out object from);
            command.Parameters.TryGetValue("using", out object strategy);
            command.Parameters.TryGetValue("value", out object value);
            foundBy.TryGetValue(from?.ToString() ?? "", out string scope);
            string locator = $"{scope}{strategy}={value}\n";
            while (true)
            {
                long start = Recorder.Now;
                object result = search();
                Response response = result is Task<Response> task ? task.GetAwaiter().GetResult() : result as Response;
                List<string> ids = ElementIds(response?.Value);
                foreach (string id in ids)
                {
                    if (id != from?.ToString()) foundBy[id] = locator;
                }
                if (ids.Count > 0)
                {
                    recorder.OnSuccess(locator, start, ReadPageSource);
                    return result;
                }
                if (!recorder.OnFailure(locator, start, ReadPageSource)) return result;
                // The executor has taken the id out.
                if (from != null) command.Parameters["id"] = from;
            }
        }

        // The value is an element, a list of them, or an error.
        private static List<string> ElementIds(object value)
        {
            var ids = new List<string>();
            foreach (IDictionary element in (value as IList ?? new[] { value }).OfType<IDictionary>())
            {
                object id = element["element-6066-11e4-a52e-4f735466cecf"] ?? element["ELEMENT"];
                if (id != null) ids.Add(id.ToString());
            }
            return ids;
        }

        private IEnumerable<string> ReadPageSource()
        {
            string source = driver.PageSource;
            // An empty reply, or a phone's tree, would count as a failed capture.
            if (!source.Contains("AutomationId=")) throw new InvalidDataException();
            return new[] { source };
        }
    }

    // When to save. This part is the same in both C# helpers.
    private sealed class Recorder
    {
        // To save the screen of a locator's first success.
        private const int MostAttempts = 3;
        // Tries of one locator that are closer than this are one wait.
        private const long WaitGapMs = 2000;
        // A failing locator is not saved again for this many times what a save took.
        private const int PauseFactor = 3;
        private const long SlowSaveMs = 500;

        // Keeps the file names of parallel workers apart, and unrelated to the text on screen.
        private static readonly string Salt = Guid.NewGuid().ToString();
        private static readonly Stopwatch Clock = Stopwatch.StartNew();
        private static readonly ConcurrentDictionary<string, int> Attempts = new ConcurrentDictionary<string, int>();
        private static readonly Dictionary<string, int> References = new Dictionary<string, int>();
        private static int warnings;

        private readonly Dictionary<string, Wait> waits = new Dictionary<string, Wait>();
        private readonly Dictionary<string, long> pausedUntil = new Dictionary<string, long>();

        // The latest of a run of failed searches for one locator.
        private sealed class Wait
        {
            public List<string> Files;
            public long End;
        }

        public static long Now => Clock.ElapsedMilliseconds;

        public void OnSuccess(string locator, long start, Func<IEnumerable<string>> read)
        {
            int tried = Attempts.GetOrAdd(locator, 0);
            if (tried < MostAttempts)
            {
                Attempts[locator] = Save(read).Count > 0 ? MostAttempts : tried + 1;
            }
            // What the wait saved was a screen that was still loading.
            Release(TakeWait(locator, start));
            pausedUntil.Remove(locator);
            // The test has moved on, except from searches that start at this element.
            foreach (string other in waits.Keys.ToList())
            {
                if (!other.StartsWith(locator, StringComparison.Ordinal)) waits.Remove(other);
            }
        }

        // Returns whether to search again, because a slow save may have used up the test's wait.
        public bool OnFailure(string locator, long start, Func<IEnumerable<string>> read)
        {
            List<string> files = TakeWait(locator, start);
            long searchEnd = Now;
            long saveTime = 0;
            if (!pausedUntil.TryGetValue(locator, out long until) || searchEnd >= until)
            {
                List<string> newer = Save(read);
                if (newer.Count > 0)
                {
                    Release(files);
                    files = newer;
                }
                saveTime = Now - searchEnd;
                pausedUntil[locator] = Now + PauseFactor * saveTime;
            }
            waits[locator] = new Wait { Files = files, End = Now };
            return saveTime > Math.Max(SlowSaveMs, searchEnd - start);
        }

        // The files of the wait that a search at `start` continues.
        private List<string> TakeWait(string locator, long start)
        {
            waits.TryGetValue(locator, out Wait wait);
            waits.Remove(locator);
            return wait != null && start - wait.End < WaitGapMs ? wait.Files : new List<string>();
        }

        public static List<string> Save(Func<IEnumerable<string>> read)
        {
            try
            {
                Directory.CreateDirectory(Folder);
                return read().Select(Write).ToList();
            }
            catch (Exception error)
            {
                Warn(error);
                return new List<string>();
            }
        }

        // Equal trees share a file.
        private static string Write(string tree)
        {
            string name;
            using (SHA256 sha = SHA256.Create())
            {
                name = BitConverter.ToUInt64(sha.ComputeHash(Encoding.UTF8.GetBytes(Salt + tree)), 0).ToString("x16");
            }
            string file = Path.Combine(Folder, name + Extension);
            lock (References)
            {
                if (!File.Exists(file))
                {
                    // uia-selector-report passes over a file with such a name.
                    string draft = Path.Combine(Folder, ".uia-selector-report-" + name + ".tmp");
                    File.WriteAllBytes(draft, Encoding.UTF8.GetBytes(tree));
                    File.Move(draft, file);
                }
                References.TryGetValue(file, out int count);
                References[file] = count + 1;
            }
            return file;
        }

        // Deletes those that no other search needs.
        private static void Release(List<string> files)
        {
            lock (References)
            {
                foreach (string file in files)
                {
                    try
                    {
                        if (--References[file] == 0) File.Delete(file);
                    }
                    catch (Exception error) when (error is IOException || error is UnauthorizedAccessException)
                    {
                        // One dump too many does no harm.
                    }
                }
            }
        }

        // The error's message could quote the screen.
        public static void Warn(Exception error)
        {
            if (Interlocked.Increment(ref warnings) == 1)
            {
                Console.Error.WriteLine("uia-capture: a tree was not saved: " + error.GetType().Name);
            }
        }
    }
}
