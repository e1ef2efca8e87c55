// Saves UI trees for uia-selector-report, from FlaUI.
//
// Write UiaCaptureFlaUI.NewAutomation() in place of new UIA3Automation(). For UIA2, define FLAUI_UIA2.
// It does nothing unless UIA_CAPTURE_DIR names a folder. It saves the window when a locator first
// finds something, and when a search fails. The files hold the text that was on screen, except
// passwords, so do not commit them.

// This is C# 7.3, for .NET Framework, and so has no nullable annotations.
#pragma warning disable CS8600, CS8601, CS8602, CS8603, CS8604, CS8610, CS8618, CS8619, CS8620, CS8625, CS8765

using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Diagnostics;
using System.Drawing;
using System.IO;
using System.Linq;
using System.Security.Cryptography;
using System.Text;
using System.Text.RegularExpressions;
using System.Threading;
using FlaUI.Core;
using FlaUI.Core.AutomationElements;
using FlaUI.Core.Conditions;
using FlaUI.Core.Definitions;
#if FLAUI_UIA2
using PlainAutomation = FlaUI.UIA2.UIA2Automation;
using PlainElement = FlaUI.UIA2.UIA2FrameworkAutomationElement;
#else
using PlainAutomation = FlaUI.UIA3.UIA3Automation;
using PlainElement = FlaUI.UIA3.UIA3FrameworkAutomationElement;
#endif

public static class UiaCaptureFlaUI
{
    private const string Extension = ".json";
    private const int MostChildren = 1000;
    private const int MostLevels = 100;
    private static readonly string Folder = Environment.GetEnvironmentVariable("UIA_CAPTURE_DIR");
    private static readonly ThreadLocal<Recorder> Recorders = new ThreadLocal<Recorder>(() => new Recorder());
    // The signatures of the elements that were saved for XPath searches.
    private static readonly ConcurrentDictionary<string, bool> Known = new ConcurrentDictionary<string, bool>();

    /// <summary>An automation whose searches are watched, if capturing is switched on.</summary>
    public static PlainAutomation NewAutomation() =>
        string.IsNullOrEmpty(Folder) ? new PlainAutomation() : new WatchedAutomation();

    // FlaUI has no event for a search, so each element that it hands out is replaced by a watched one.
    private static AutomationElement Watched(AutomationElement element, string locator) =>
        element == null ? null : new AutomationElement(new WatchedElement((PlainElement)element.FrameworkAutomationElement, locator));

    private sealed class WatchedAutomation : PlainAutomation, ITreeWalkerFactory
    {
        // The processes of the windows that were opened by handle, or found from the desktop.
        private readonly ConcurrentDictionary<int, bool> apps = new ConcurrentDictionary<int, bool>();

        private ITreeWalker RawWalker => base.TreeWalkerFactory.GetRawViewWalker();

        public override ITreeWalkerFactory TreeWalkerFactory => this;
        public override AutomationElement GetDesktop() => Watched(base.GetDesktop(), WatchedElement.Desktop);
        public override AutomationElement FocusedElement() => Watched(base.FocusedElement(), "");
        public override AutomationElement FromPoint(Point point) => Watched(base.FromPoint(point), "");

        public override AutomationElement FromHandle(IntPtr hwnd)
        {
            AutomationElement window = base.FromHandle(hwnd);
            NoteApp(window);
            return Watched(window, Signature(window) + "\n");
        }

        public ITreeWalker GetRawViewWalker() => new WatchedWalker(RawWalker, null);
        public ITreeWalker GetControlViewWalker() => new WatchedWalker(base.TreeWalkerFactory.GetControlViewWalker(), SaveIfNew);
        public ITreeWalker GetContentViewWalker() => new WatchedWalker(base.TreeWalkerFactory.GetContentViewWalker(), null);
        public ITreeWalker GetCustomTreeWalker(ConditionBase condition) =>
            new WatchedWalker(base.TreeWalkerFactory.GetCustomTreeWalker(condition), null);

        public void NoteApp(AutomationElement element)
        {
            // No wait goes on in another process, so the failures of the last one stay saved.
            if (Read(() => apps.TryAdd(ProcessOf(element), true), false)) Recorders.Value = new Recorder();
        }

        private bool IsInApp(AutomationElement element) => Read(() => apps.ContainsKey(ProcessOf(TopWindow(element))), false);

        // An XPath search shows neither its query nor its result, only the elements that it passes.
        // Whatever it finds is among those, so each must be in some dump.
        private void SaveIfNew(AutomationElement element, string signature)
        {
            if (Known.ContainsKey(signature) || !IsInApp(element)) return;
            var signatures = new List<string>();
            if (Recorder.Save(() => new[] { Dump(TopWindow(element), signatures) }).Count == 0) signatures.Clear();
            signatures.Add(signature);
            foreach (string saved in signatures) Known[saved] = true;
        }

        // The window that holds an element. For the desktop, the app's windows and no others.
        public IEnumerable<string> ReadWindows(AutomationElement element)
        {
            var windows = new List<AutomationElement> { TopWindow(element) };
            if (windows[0] == null)
            {
                windows.Clear();
                for (var window = RawWalker.GetFirstChild(element); window != null; window = RawWalker.GetNextSibling(window))
                {
                    if (IsInApp(window)) windows.Add(window);
                }
            }
            return windows.Select(window => Dump(window, null));
        }

        private AutomationElement TopWindow(AutomationElement element)
        {
            AutomationElement window = null;
            for (var parent = RawWalker.GetParent(element); parent != null; parent = RawWalker.GetParent(parent))
            {
                window = element;
                element = parent;
            }
            return window;
        }

        private string Dump(AutomationElement window, List<string> signatures)
        {
            using (CacheRequest.ForceNoCache())
            {
                string root = Walk(window, 0, signatures);
                // Throws if the window closed during the walk, which then saw only a part of it.
                Describe(window);
                return "{\"format\":\"uia-dump\",\"version\":1,\"root\":" + root + "}";
            }
        }

        private string Walk(AutomationElement element, int depth, List<string> signatures)
        {
            string properties = Describe(element);
            signatures?.Add(Signature(element));
            var children = new List<string>();
            bool isCut = true;
            try
            {
                AutomationElement child = RawWalker.GetFirstChild(element);
                while (child != null && children.Count < MostChildren && depth < MostLevels)
                {
                    children.Add(Walk(child, depth + 1, signatures));
                    child = RawWalker.GetNextSibling(child);
                }
                isCut = child != null;
            }
            catch (Exception)
            {
                // A child went away, and the dump says so.
            }
            return "{" + properties + (isCut ? ",\"cut_after\":true" : "") + ",\"children\":[" + string.Join(",", children) + "]}";
        }
    }

    private sealed class WatchedElement : PlainElement
    {
        public const string Desktop = "desktop\n";

        // How it was found. "OK" within one dialog is another locator than "OK" within the next.
        private readonly string foundBy;

        public WatchedElement(PlainElement plain, string foundBy) : base(plain.Automation, plain.NativeElement)
        {
            this.foundBy = foundBy;
        }

        public override AutomationElement[] FindAll(TreeScope treeScope, ConditionBase condition) =>
            Watch($"{treeScope} all", condition, () => base.FindAll(treeScope, condition));

        public override AutomationElement FindFirst(TreeScope treeScope, ConditionBase condition) =>
            Watch($"{treeScope} first", condition, () => new[] { base.FindFirst(treeScope, condition) }).FirstOrDefault();

        public override AutomationElement FindAt(TreeScope treeScope, int index, ConditionBase condition) =>
            Watch($"{treeScope} {index}", condition, () => new[] { base.FindAt(treeScope, index, condition) }).FirstOrDefault();

        private AutomationElement[] Watch(string scope, ConditionBase condition, Func<AutomationElement[]> search)
        {
            var automation = (WatchedAutomation)Automation;
            var self = new AutomationElement(this);
            // A process id differs with each start of the app.
            string locator = foundBy + scope + Regex.Replace($" {condition}\n", @"(ProcessId[^:]*): \d+", "$1");
            while (true)
            {
                long start = Recorder.Now;
                AutomationElement[] found = search().Where(element => element != null).ToArray();
                if (found.Length > 0)
                {
                    bool hasFoundApp = foundBy == Desktop && found.Length == 1;
                    if (hasFoundApp) automation.NoteApp(found[0]);
                    Recorders.Value.OnSuccess(locator, start, () => automation.ReadWindows(hasFoundApp ? found[0] : self));
                    return found.Select(element => Watched(element, locator)).ToArray();
                }
                // An element without children is no failed search.
                if (condition is TrueCondition || !Recorders.Value.OnFailure(locator, start, () => automation.ReadWindows(self)))
                {
                    return found;
                }
            }
        }
    }

    private sealed class WatchedWalker : ITreeWalker
    {
        private readonly ITreeWalker walker;
        private readonly Action<AutomationElement, string> onPassing;

        public WatchedWalker(ITreeWalker walker, Action<AutomationElement, string> onPassing)
        {
            this.walker = walker;
            this.onPassing = onPassing;
        }

        public AutomationElement GetParent(AutomationElement element) => Step(walker.GetParent(element), null);
        public AutomationElement GetFirstChild(AutomationElement element) => Step(walker.GetFirstChild(element), onPassing);
        public AutomationElement GetLastChild(AutomationElement element) => Step(walker.GetLastChild(element), onPassing);
        public AutomationElement GetNextSibling(AutomationElement element) => Step(walker.GetNextSibling(element), onPassing);
        public AutomationElement GetPreviousSibling(AutomationElement element) => Step(walker.GetPreviousSibling(element), onPassing);

        private static AutomationElement Step(AutomationElement element, Action<AutomationElement, string> notify)
        {
            if (element == null) return null;
            string signature = Signature(element);
            notify?.Invoke(element, signature);
            return Watched(element, signature + "\n");
        }
    }

    // Digits in the Name do not count, so a clock or a counter stays one element.
    private static string Signature(AutomationElement element) => Read(() =>
    {
        var p = element.Properties;
        return $"{p.ControlType.ValueOrDefault} {p.AutomationId.ValueOrDefault} {Regex.Replace(p.Name.ValueOrDefault ?? "", @"\d", "")}";
    }, "");

    private static string Describe(AutomationElement element)
    {
        var p = element.Properties;
        // FlaUI's XPath calls an element without a type Custom.
        var json = new StringBuilder("\"control_type\":" + Quote(p.ControlType.TryGetValue(out var type) ? type.ToString() : "Custom"));
        var unrecorded = new List<string>();
        void Text(string key, Func<object> get, string label = null)
        {
            string text = Read(() => get()?.ToString() ?? "", null);
            if (text == null) unrecorded.Add(Quote(label ?? key));
            else json.Append($",\"{key}\":{Quote(text)}");
        }
        void Flag(string key, AutomationProperty<bool> flag, bool usual = false) =>
            json.Append($",\"{key}\":" + Read(() => (flag.TryGetValue(out bool isSet) ? isSet : usual) ? "true" : "false", "null"));

        Text("automation_id", () => p.AutomationId.ValueOrDefault);
        Text("class_name", () => p.ClassName.ValueOrDefault);
        Text("framework_id", () => p.FrameworkId.ValueOrDefault);
        Text("name", () => p.Name.ValueOrDefault, "name_text");
        Text("value", () => p.IsPassword.ValueOrDefault ? "" : element.Patterns.Value.PatternOrDefault?.Value.ValueOrDefault, "value_text");
        Text("help_text", () => p.HelpText.ValueOrDefault);
        Text("full_description", () => p.FullDescription.ValueOrDefault);
        Text("item_type", () => p.ItemType.ValueOrDefault);
        Text("item_status", () => p.ItemStatus.ValueOrDefault);
        Text("localized_control_type", () => p.LocalizedControlType.ValueOrDefault);
        Text("accelerator_key", () => p.AcceleratorKey.ValueOrDefault);
        Text("access_key", () => p.AccessKey.ValueOrDefault);
        Text("handle", () => p.NativeWindowHandle.ValueOrDefault, "handles");
        Flag("is_control_element", p.IsControlElement, true);
        Flag("is_content_element", p.IsContentElement, true);
        Flag("is_enabled", p.IsEnabled);
        Flag("is_offscreen", p.IsOffscreen);
        Flag("is_password", p.IsPassword);
        Flag("is_keyboard_focusable", p.IsKeyboardFocusable);
        Rectangle box = Read(() => p.BoundingRectangle.ValueOrDefault, Rectangle.Empty);
        json.Append(FormattableString.Invariant($",\"bounds\":[{box.X},{box.Y},{box.Width},{box.Height}]"));
        return json + ",\"unrecorded\":[" + string.Join(",", unrecorded) + "]";
    }

    // .NET Framework has no JSON writer that takes half a surrogate pair.
    private static string Quote(string text) =>
        "\"" + Regex.Replace(text, @"[""\\\p{Cc}\p{Cs}]", match => "\\u" + ((int)match.Value[0]).ToString("x4")) + "\"";

    private static int ProcessOf(AutomationElement element) => element.Properties.ProcessId.ValueOrDefault;

    // Any read can fail, since the app goes on changing.
    private static T Read<T>(Func<T> get, T fallback)
    {
        try
        {
            return get();
        }
        catch (Exception)
        {
            return fallback;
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
