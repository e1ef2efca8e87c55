// Stands in for FlaUI, over the mock server's desktop. What the helper touches has the real names,
// namespaces and behaviour. The rest is cut short. Each automation starts an app of its own.
using System;
using System.Collections.Generic;
using System.Drawing;
using System.Linq;
using System.Text.RegularExpressions;
using System.Xml.Linq;
using FlaUI.Core;
using FlaUI.Core.AutomationElements;
using FlaUI.Core.Conditions;
using FlaUI.Core.Definitions;

namespace FlaUI.Core.Definitions
{
    public enum TreeScope { Children, Descendants }

    public enum ControlType { Button, CheckBox, Edit, Group, List, ListItem, Pane, ProgressBar, Text, ToolBar, Window }
}

namespace FlaUI.Core.Conditions
{
    public class ConditionBase
    {
        internal string Key;
        internal string Value;

        public override string ToString() => $"{Key}: {Value}";
    }

    public sealed class TrueCondition : ConditionBase { }

    public class ConditionFactory
    {
        public ConditionBase ByAutomationId(string id) => new ConditionBase { Key = "automation_id", Value = id };
        public ConditionBase ByValue(string value) => new ConditionBase { Key = "value", Value = value };
    }
}

namespace FlaUI.Core
{
    public interface ITreeWalker
    {
        AutomationElement GetParent(AutomationElement element);
        AutomationElement GetFirstChild(AutomationElement element);
        AutomationElement GetLastChild(AutomationElement element);
        AutomationElement GetNextSibling(AutomationElement element);
        AutomationElement GetPreviousSibling(AutomationElement element);
    }

    public interface ITreeWalkerFactory
    {
        ITreeWalker GetControlViewWalker();
        ITreeWalker GetContentViewWalker();
        ITreeWalker GetRawViewWalker();
        ITreeWalker GetCustomTreeWalker(ConditionBase condition);
    }

    public class CacheRequest
    {
        public static IDisposable ForceNoCache() => null;
    }

    public class AutomationProperty<T>
    {
        internal Func<T> Get;

        public T ValueOrDefault => Get();

        public bool TryGetValue(out T value)
        {
            value = Get();
            return true;
        }
    }

    public class Properties
    {
        internal Func<string, string> Read;

        public AutomationProperty<string> AutomationId => Text("automation_id");
        public AutomationProperty<string> ClassName => Text("class_name");
        public AutomationProperty<string> FrameworkId => Text("framework_id");
        public AutomationProperty<string> Name => Text("name");
        public AutomationProperty<string> Value => Text("value");
        public AutomationProperty<string> HelpText => Text("help_text");
        public AutomationProperty<string> FullDescription => Text("full_description");
        public AutomationProperty<string> ItemType => Text("item_type");
        public AutomationProperty<string> ItemStatus => Text("item_status");
        public AutomationProperty<string> LocalizedControlType => Text("localized_control_type");
        public AutomationProperty<string> AcceleratorKey => Text("accelerator_key");
        public AutomationProperty<string> AccessKey => Text("access_key");
        public AutomationProperty<bool> IsControlElement => Flag("is_control_element");
        public AutomationProperty<bool> IsContentElement => Flag("is_control_element");
        public AutomationProperty<bool> IsEnabled => Flag("is_enabled");
        public AutomationProperty<bool> IsOffscreen => Flag("is_offscreen");
        public AutomationProperty<bool> IsPassword => Flag("is_password");
        public AutomationProperty<bool> IsKeyboardFocusable => Flag("is_keyboard_focusable");
        public AutomationProperty<int> ProcessId => Of("process", int.Parse);
        public AutomationProperty<IntPtr> NativeWindowHandle => Of("handle", text => new IntPtr(int.Parse(text)));
        public AutomationProperty<Rectangle> BoundingRectangle => Of("bounds", _ => new Rectangle(0, 0, 80, 20));
        public AutomationProperty<ControlType> ControlType => Of("control_type", text => (ControlType)Enum.Parse(typeof(ControlType), text));

        private AutomationProperty<string> Text(string key) => Of(key, text => text);
        private AutomationProperty<bool> Flag(string key) => Of(key, text => text == "True");
        private AutomationProperty<T> Of<T>(string key, Func<string, T> parse) => new AutomationProperty<T> { Get = () => parse(Read(key)) };
    }

    public class Patterns
    {
        public Patterns Value => this;
        public Properties PatternOrDefault { get; internal set; }
    }

    public abstract class AutomationBase
    {
        private readonly string session = "/session/" + MockServer.StartSession();
        // As it was when something last asked for children.
        private XElement desktop;

        public virtual ITreeWalkerFactory TreeWalkerFactory => new Walker(this, true);
        public virtual AutomationElement GetDesktop() => Wrap(Refresh());
        public virtual AutomationElement FromHandle(IntPtr hwnd) => Wrap(Refresh().Elements().First());
        public virtual AutomationElement FromPoint(Point point) => throw new NotSupportedException();
        public virtual AutomationElement FocusedElement() => throw new NotSupportedException();

        internal abstract AutomationElement Wrap(XElement node);

        internal XElement Node(string key) => desktop.DescendantsAndSelf().First(node => (string)node.Attribute("key") == key);

        internal XElement Refresh() => desktop = XElement.Parse(MockServer.Text(MockServer.Send(session + "/desktop.xml"), "value"));

        internal void Send(string command)
        {
            MockServer.Send(session + command);
            Refresh();
        }
    }

    internal class Walker : ITreeWalker, ITreeWalkerFactory
    {
        private readonly AutomationBase automation;
        private readonly bool isRaw;

        public Walker(AutomationBase automation, bool isRaw)
        {
            this.automation = automation;
            this.isRaw = isRaw;
        }

        public ITreeWalker GetRawViewWalker() => new Walker(automation, true);
        public ITreeWalker GetControlViewWalker() => new Walker(automation, false);
        public ITreeWalker GetContentViewWalker() => throw new NotSupportedException();
        public ITreeWalker GetCustomTreeWalker(ConditionBase condition) => throw new NotSupportedException();
        public AutomationElement GetLastChild(AutomationElement element) => throw new NotSupportedException();
        public AutomationElement GetPreviousSibling(AutomationElement element) => throw new NotSupportedException();
        public AutomationElement GetParent(AutomationElement element) => automation.Wrap(Parent(NodeOf(element)));

        public AutomationElement GetFirstChild(AutomationElement element)
        {
            automation.Refresh();
            return automation.Wrap(Children(NodeOf(element)).FirstOrDefault());
        }

        public AutomationElement GetNextSibling(AutomationElement element)
        {
            XElement node = NodeOf(element);
            return automation.Wrap(Children(Parent(node)).SkipWhile(sibling => sibling != node).Skip(1).FirstOrDefault());
        }

        internal IEnumerable<XElement> Children(XElement node) => node.Elements().SelectMany(child => Shows(child) ? new[] { child } : Children(child));
        internal bool Shows(XElement node) => isRaw || (string)node.Attribute("is_control_element") == "True";
        private XElement Parent(XElement node) => node.Ancestors().FirstOrDefault(Shows);
        private XElement NodeOf(AutomationElement element) => automation.Node(element.FrameworkAutomationElement.NativeElement);
    }

    public abstract class FrameworkAutomationElementBase
    {
        protected FrameworkAutomationElementBase(AutomationBase automation, string key)
        {
            Automation = automation;
            NativeElement = key;
        }

        public AutomationBase Automation { get; }
        public string NativeElement { get; }

        public virtual AutomationElement[] FindAll(TreeScope treeScope, ConditionBase condition) => Find(treeScope, condition);
        public virtual AutomationElement FindFirst(TreeScope treeScope, ConditionBase condition) => Find(treeScope, condition).FirstOrDefault();
        public virtual AutomationElement FindAt(TreeScope treeScope, int index, ConditionBase condition) => Find(treeScope, condition)[index];

        internal string Read(string key)
        {
            // No search reads this, so it shows that a window is being saved.
            if (key == "is_password" && Automation.Node(NativeElement).Parent.Parent == null) Automation.Send("/saving");
            XElement node = Automation.Node(NativeElement);
            if (((string)node.Attribute("unreadable") ?? "").Contains($"'{key}'")) throw new InvalidOperationException();
            return Regex.Unescape((string)node.Attribute(key) ?? "");
        }

        private AutomationElement[] Find(TreeScope treeScope, ConditionBase condition)
        {
            Automation.Refresh();
            var view = new Walker(Automation, false);
            XElement start = Automation.Node(NativeElement);
            var nodes = treeScope == TreeScope.Children ? view.Children(start) : start.Descendants().Where(view.Shows);
            return nodes.Where(node => condition is TrueCondition || (string)node.Attribute(condition.Key) == condition.Value)
                .Select(Automation.Wrap).ToArray();
        }
    }
}

namespace FlaUI.Core.AutomationElements
{
    public class AutomationElement
    {
        public AutomationElement(FrameworkAutomationElementBase element) => FrameworkAutomationElement = element;

        public FrameworkAutomationElementBase FrameworkAutomationElement { get; }
        public Properties Properties => new Properties { Read = FrameworkAutomationElement.Read };
        public Patterns Patterns => new Patterns { PatternOrDefault = Properties };
        public AutomationElement Parent => Walkers.GetRawViewWalker().GetParent(this);
        private ITreeWalkerFactory Walkers => FrameworkAutomationElement.Automation.TreeWalkerFactory;

        public void Click() => FrameworkAutomationElement.Automation.Send($"/element/{FrameworkAutomationElement.NativeElement}/click");
        public AutomationElement[] FindAllChildren() => FrameworkAutomationElement.FindAll(TreeScope.Children, new TrueCondition());
        public AutomationElement FindFirstChild(string id) => FrameworkAutomationElement.FindFirst(TreeScope.Children, new ConditionFactory().ByAutomationId(id));
        public AutomationElement FindFirstDescendant(string id) => FindFirstDescendant(cf => cf.ByAutomationId(id));

        public AutomationElement FindFirstDescendant(Func<ConditionFactory, ConditionBase> condition) =>
            FrameworkAutomationElement.FindFirst(TreeScope.Descendants, condition(new ConditionFactory()));

        public AutomationElement[] FindAllDescendants(Func<ConditionFactory, ConditionBase> condition) =>
            FrameworkAutomationElement.FindAll(TreeScope.Descendants, condition(new ConditionFactory()));

        // Takes only //X[@AutomationId='id']. Like the real one, it calls no Find method, and walks the control view.
        public AutomationElement FindFirstByXPath(string xpath)
        {
            ITreeWalker walker = Walkers.GetControlViewWalker();
            for (AutomationElement child = walker.GetFirstChild(this); child != null; child = walker.GetNextSibling(child))
            {
                if (child.Properties.AutomationId.ValueOrDefault == xpath.Split('\'')[1]) return child;
                if (child.FindFirstByXPath(xpath) is AutomationElement found) return found;
            }
            return null;
        }
    }
}

#if FLAUI_UIA2
namespace FlaUI.UIA2
{
    public class UIA2Automation : AutomationBase
    {
        internal override AutomationElement Wrap(XElement node) =>
            node == null ? null : new AutomationElement(new UIA2FrameworkAutomationElement(this, (string)node.Attribute("key")));
    }

    public class UIA2FrameworkAutomationElement : FrameworkAutomationElementBase
    {
        public UIA2FrameworkAutomationElement(AutomationBase automation, string nativeElement) : base(automation, nativeElement) { }
    }
}
#else
namespace FlaUI.UIA3
{
    public class UIA3Automation : AutomationBase
    {
        internal override AutomationElement Wrap(XElement node) =>
            node == null ? null : new AutomationElement(new UIA3FrameworkAutomationElement(this, (string)node.Attribute("key")));
    }

    public class UIA3FrameworkAutomationElement : FrameworkAutomationElementBase
    {
        public UIA3FrameworkAutomationElement(AutomationBase automation, string nativeElement) : base(automation, nativeElement) { }
    }
}
#endif
