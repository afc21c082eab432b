package schema

// SkillFile describes the front matter of a SKILL.md.
var SkillFile = Field{Type: Object, BadType: LosesSilently, Fields: skillFields[:]}

// CommandFile describes the front matter of a command, which has all of a skill's fields but paths.
var CommandFile = Field{Type: Object, BadType: LosesSilently, Fields: skillFields[:len(skillFields)-1]}

var skillFields = [...]Field{
	{Name: "name", Type: String, BadType: LosesNothing,
		Doc: "A second name to call it by. The folder or file still gives the first."},
	{Name: "description", Type: String, Role: RoleDescription,
		Doc: "What it does and when to use it. The model chooses by this text."},
	{Name: "when_to_use", Type: String | Array, BadType: LosesNothing, Role: RoleDescription,
		Doc: "More about when to use it, listed after the description."},
	{Name: "argument-hint", Type: String | Array, BadType: LosesNothing,
		Doc: "The arguments to show while the command is typed."},
	{Name: "arguments", Type: String | Array,
		Doc: "Names for the arguments, in order, so that the body can say $name."},
	{Name: "disable-model-invocation", Type: Boolean, Power: Guards,
		Doc: "Keeps it from the model, so that only the user can start it."},
	{Name: "user-invocable", Type: Boolean, Doc: "Whether the user can type it as a command; true if left out."},
	{Name: "allowed-tools", Type: String | Array, Power: Grants, Role: RolePermissionRule, Item: &grantItem,
		Doc: "Calls that need no approval while it runs. It takes no tool away."},
	{Name: "disallowed-tools", Type: String | Array, Power: Guards, Role: RoleToolName, Item: &toolItem,
		Since: Version{2, 1, 152},
		Doc:   "Tools that are taken away while it runs."},
	{Name: "model", Type: String, Role: RoleModel, Doc: "The model that runs it when the user starts it."},
	effortField,
	{Name: "context", Type: String, Values: []string{"fork", "inline"},
		Doc: "With fork it runs in a subagent, apart from the conversation."},
	{Name: "agent", Type: String, Role: RoleAgentName, Doc: "The subagent that runs it. Needs context: fork."},
	{Name: "background", Type: Boolean, Since: Version{2, 1, 218},
		Doc: "Whether the forked subagent runs in the background."},
	Hooks,
	{Name: "shell", Type: String, Values: []string{"bash", "powershell"},
		Doc: "The shell that runs the body's !`commands`."},
	{Name: "metadata", Type: Object, BadType: LosesNothing, Doc: "Free data for other programs."},
	{Name: "license", Type: String, BadType: LosesNothing, Doc: "The licence, for readers."},
	{Name: "compatibility", Type: String, BadType: LosesNothing, Doc: "What it needs of its environment, for readers."},
	{Name: "display-name", Type: String, BadType: LosesNothing, Doc: "The name to show in menus."},
	{Name: "default-enabled", Type: Boolean, BadType: LosesNothing, Doc: "Whether it starts switched on."},
	{Name: "fallback", Doc: "An undocumented key."},
	{Name: "paths", Type: String | Array,
		Doc: "Patterns as in .gitignore. The skill is unknown until a file that matches is read."},
}

// AgentFile describes the front matter of a subagent.
var AgentFile = Field{Type: Object, BadType: LosesSilently, Fields: []Field{
	{Name: "name", Type: String, Required: true,
		Doc: "The name to call the agent by. Outside a plugin the file's name is no fallback."},
	{Name: "description", Type: String, Required: true, Role: RoleDescription,
		Doc: "When to hand work to the agent. The model chooses by this text."},
	{Name: "tools", Type: String | Array, Power: Guards | Grants, Role: RoleToolName, Item: &toolItem,
		Doc: "The only tools that the agent gets; all of them if left out."},
	{Name: "disallowedTools", Type: String | Array, Power: Guards, Role: RoleToolName, Item: &toolItem,
		Doc: "Whole tools to take away from the agent."},
	{Name: "model", Type: String, Role: RoleModel, Doc: "The agent's model, or inherit for the conversation's."},
	{
		Name: "permissionMode", Type: String, Power: Grants, Scopes: ^Plugin,
		Doc:    "How the agent's calls are approved.",
		Values: []string{"default", "manual", "acceptEdits", "auto", "dontAsk", "bypassPermissions", "plan"},
	},
	{Name: "maxTurns", Type: Number, Range: &Range{Min: 1, Integer: true},
		Doc: "The number of turns after which the agent stops."},
	{Name: "skills", Type: String | Array, Role: RoleSkillName, Item: &skillItem,
		Doc: "Skills whose whole text the agent gets at its start."},
	{Name: ServersKey, Type: Array, Role: RoleServers, Scopes: ^Plugin,
		Doc: "MCP servers for the agent: names of known ones, or maps from one name to its entry."},
	Hooks,
	{Name: "memory", Type: String, Values: []string{"user", "project", "local"},
		Doc: "Where the agent keeps notes between conversations."},
	{Name: "background", Type: Boolean, Doc: "Whether the agent always runs in the background."},
	effortField,
	{Name: "isolation", Type: String, Values: []string{"worktree", "remote"},
		Doc: "Gives the agent a copy of the repository to work in."},
	{
		Name: "color", Type: String, BadType: LosesNothing, Doc: "The agent's colour in the terminal.",
		Values: []string{"red", "blue", "green", "yellow", "purple", "orange", "pink", "cyan"},
	},
	{Name: "initialPrompt", Type: String, Doc: "The first message, when the agent is the main session."},
	{Name: "omitClaudeMd", Type: Boolean, Doc: "Keeps the CLAUDE.md files from the agent."},
	{Name: "autoCompactWindow", Type: Number, Range: &Range{Min: 100_000, Integer: true},
		Doc: "The size in tokens at which the agent's context is compacted."},
	{Name: "observer", Doc: "Up to four agents that watch this one."},
	{Name: "observerMessage", Doc: "What those agents are told."},
	{Name: "observeSubagents", Doc: "An undocumented key."},
	{Name: "experimental", Doc: "An undocumented key."},
}}

// StyleFile describes the front matter of an output style.
var StyleFile = Field{Type: Object, BadType: LosesSilently, Fields: []Field{
	{Name: "name", Type: String, BadType: LosesNothing,
		Doc: "The name that outputStyle selects, in place of the file's."},
	{Name: "description", Type: String, Role: RoleDescription, Doc: "The text beside the name in the picker."},
	{Name: "keep-coding-instructions", Type: Boolean,
		Doc: "Keeps the system prompt's instructions about writing code."},
	{Name: "force-for-plugin", Type: Boolean, Scopes: Plugin, Doc: "Applies the style whenever its plugin is enabled."},
}}

// RuleFile describes the front matter of a file in .claude/rules.
var RuleFile = Field{Type: Object, BadType: LosesSilently, Fields: []Field{
	{Name: "paths", Type: String | Array,
		Doc: "Patterns as in .gitignore. The rule loads once a file that matches is read."},
}}

var (
	effortField = Field{Name: "effort", Type: String | Number, Values: efforts, Doc: "How hard the model thinks."}
	grantItem   = Field{Type: String, Role: RolePermissionRule}
	toolItem    = Field{Type: String, Role: RoleToolName}
	skillItem   = Field{Type: String, Role: RoleSkillName}
	efforts     = []string{"low", "medium", "high", "xhigh", "max"}
)

// ShortMediumEffort is a second spelling of the effort "medium".
const ShortMediumEffort = "med"

// Front-matter keys that the tables alone do not explain.
var (
	// KeysWithoutEffect are known to Claude Code and change nothing that it does.
	KeysWithoutEffect = []string{"license", "compatibility", "metadata", "fallback"}
	// KeysInAnyCase also work in snake case and camel case.
	KeysInAnyCase = []string{"display-name", "default-enabled"}
	// ForeignKeys belong to other programs, and only happen to be one edit from a key of Claude's.
	ForeignKeys = []string{"mode", "content", "callback"}
	// KeysIgnoredInPluginAgents could give a plugin's agent more power than its user granted.
	KeysIgnoredInPluginAgents = []string{"permissionMode", "hooks", ServersKey}
)
