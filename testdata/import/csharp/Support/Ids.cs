namespace Ledger.Support
{
    public static class Ids
    {
        private const string Prefix = "ledger";
        public const string Post = Prefix + "Post";
        public static readonly string Total = $"{Prefix}Total";
        public const string Filter = nameof(Filter);

        public static class Menu { public const string Export = @"menu\export"; }
    }
}
