package schema

// The values of the settings that name marketplaces and configure plugins.

var knownMarketplace = Field{Type: Object, Merge: MergeWhole, Fields: []Field{
	{Name: "source", Type: Object, Required: true,
		Doc: "Where the marketplace comes from.", Tag: "source", Fields: originKeys, Variants: originKinds},
	{Name: "installLocation", Type: String, Doc: "Where its copy is kept."},
	{Name: "autoUpdate", Type: Boolean, Doc: "Updates the marketplace and its plugins at the start."},
	{Name: "pluginDigests", Type: Object, NoEffect: true, BadType: LosesSilently, Deprecated: true,
		Since: Version{2, 1, 311},
		Doc:   "Pinned the contents of plugins."},
}}

// blockedOrigin has one more kind than any other origin.
var blockedOrigin = Field{Type: Object, Tag: "source", Variants: originKinds, Fields: []Field{{
	Name: "source", Type: String, Required: true, Values: originNames[:], Doc: "The kind of source to block.",
}}}

var originNames = [...]string{"github", "git", "url", "npm", "file", "directory", "settings", "skills-dir",
	"hostPattern", "pathPattern",
	"pluginDirectory"}

var marketplaceOrigin = Field{Type: Object, Tag: "source", Fields: originKeys, Variants: originKinds}

// An unknown kind drops the file even where any other fault costs only the entry.
var originKeys = []Field{{
	Name: "source", Type: String, Required: true, BadValue: LosesFile, Doc: "The kind of source.",
	Values: originNames[:len(originNames)-1],
}}

var originKinds = []Variant{
	{Tags: []string{"github"}, Fields: []Field{
		{Name: "repo", Type: String, Example: `"owner/name"`, Required: true, Doc: "The repository, as owner/name."},
		originRef, originCatalogue, originSparsePaths, originSkipLFS,
	}},
	{Tags: []string{"git"}, Fields: []Field{
		{Name: "url", Type: String, Example: `"https://example.com/plugins.git"`, Required: true,
			Doc: "The repository's address."},
		originRef, originCatalogue, originSparsePaths, originSkipLFS,
	}},
	{Tags: []string{"url"}, Fields: []Field{
		{Name: "url", Type: String, Example: `"https://example.com/marketplace.json"`, Required: true,
			Doc: "The URL of marketplace.json."},
		{Name: "headers", Type: Object, Item: anyString, Doc: "Headers to send with the request."},
		{Name: "headersHelper", Type: String, Since: MarketplaceHeaders, Doc: "A command that prints more headers."},
	}},
	{Tags: []string{"npm"}, Fields: []Field{
		{Name: "package", Type: String, Required: true, Doc: "The package that holds marketplace.json."},
		{Name: "version", Type: String, Doc: "A version or a range."},
		{Name: "registry", Type: String, Doc: "The registry to ask."},
	}},
	{Tags: []string{"file", "directory"}, Fields: []Field{
		{Name: "path", Type: String, Required: true,
			Doc: "The marketplace.json, or the folder that holds .claude-plugin."},
	}},
	{Tags: []string{"settings"}, Fields: []Field{
		{Name: "name", Type: String, Required: true, NonEmpty: true,
			Doc: "The marketplace's name, which must equal its key."},
		{Name: "plugins", Type: Array, Required: true, Item: &declaredPlugin,
			Doc: "The plugins, as in a marketplace.json."},
		{Name: "owner", Type: Object, Fields: personKeys, Doc: "Who looks after it."},
	}},
	{Tags: []string{"skills-dir", "pluginDirectory"}},
	{Tags: []string{"hostPattern"}, Fields: []Field{
		{Name: "hostPattern", Type: String, Required: true, Doc: "A regular expression for hosts."},
	}},
	{Tags: []string{"pathPattern"}, Fields: []Field{
		{Name: "pathPattern", Type: String, Required: true, Doc: "A regular expression for local paths."},
	}},
}

var (
	originRef         = Field{Name: "ref", Type: String, Doc: "A branch or a tag."}
	originCatalogue   = Field{Name: "path", Type: String, Doc: "Where marketplace.json lies in the repository."}
	originSparsePaths = Field{Name: "sparsePaths", Type: Array, Item: anyString, Doc: "The only folders to check out."}
	originSkipLFS     = Field{Name: "skipLfs", Type: Boolean, Since: Version{2, 1, 153},
		Doc: "Leaves out the files of Git LFS."}
)

// declaredPlugin is an entry of a marketplace that is in settings.
var declaredPlugin = Field{Type: Object, Fields: []Field{
	{Name: "name", Type: String, Required: true, NonEmpty: true, Doc: "The name that the plugin is installed under."},
	{Name: "source", Type: Object, Required: true, Tag: "source", Fields: sourceTag, Variants: sourceKinds,
		Doc: "The remote source that the plugin comes from."},
	{Name: "description", Type: String, Doc: "Says what the plugin is for."},
	{Name: "version", Type: String, Doc: "The plugin's version."},
	{Name: "strict", Type: Boolean, Doc: "Whether the plugin needs a manifest of its own."},
	{Name: "engines", Type: Object, BadType: LosesSilently, Doc: "The releases that the plugin works with."},
	{Name: "headers", Type: Object, Item: anyString, Since: MarketplaceHeaders,
		Doc: "Headers for the download of an archive."},
	{Name: "headersHelper", Type: String, Since: MarketplaceHeaders, Doc: "A command that prints such headers."},
}}

var pluginConfig = Field{Type: Object, Fields: []Field{
	{Name: "options", Type: Object, Item: &pluginOption, Doc: "The values of the plugin's userConfig."},
	{Name: "mcpServers", Type: Object, Item: &Field{Type: Object, Item: &pluginOption},
		Doc: "Options for each of the plugin's servers."},
}}

var pluginOption = Field{Type: String | Number | Boolean | Array, Item: anyString}
