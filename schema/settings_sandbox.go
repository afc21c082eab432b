package schema

// The keys below "sandbox" in a settings file.

var sandboxKeys = []Field{
	{Name: "enabled", Type: Boolean, Doc: "Runs Bash commands in the sandbox."},
	{Name: "failIfUnavailable", Type: Boolean, Doc: "Stops the start when the sandbox cannot be set up."},
	{Name: "autoAllowBashIfSandboxed", Type: Boolean, Doc: "Runs sandboxed commands without asking."},
	{Name: "allowUnsandboxedCommands", Type: Boolean, Doc: "Lets Claude ask to run a command outside the sandbox."},
	{Name: "network", Type: Object, Doc: "The hosts, ports and sockets that commands may reach.", Fields: networkKeys},
	{Name: "filesystem", Type: Object, Doc: `The paths that commands may read and write; "/x" is absolute here.`, Fields: filesystemKeys},
	{Name: "credentials", Type: Object, Since: Version{2, 1, 187},
		Doc: "Files and variables to hide from commands.", Fields: credentialKeys},
	{Name: "ignoreViolations", Type: Object, Doc: "Violations not to report, by command.", Item: &Field{Type: Array, Item: &anyString}},
	{Name: "enableWeakerNestedSandbox", Type: Boolean, Doc: "Uses a weaker sandbox that works inside containers."},
	{Name: "allowNestedUserNamespaces", Type: Boolean, Since: Version{2, 1, 305}, Doc: "On Linux, lets commands make user namespaces; a project can only forbid it."},
	{Name: "allowNewRepositories", Type: Boolean, Scopes: personal, Since: Version{2, 1, 346}, Doc: "On macOS, lets commands clone or create repositories."},
	{Name: "enableWeakerNetworkIsolation", Type: Boolean, Doc: "On macOS, opens the system's certificate service to commands."},
	{Name: "allowAppleEvents", Type: Boolean, Scopes: personal, Since: Version{2, 1, 181}, Doc: "On macOS, lets commands control other applications."},
	{Name: "limits", Type: String, Values: []string{"all", "network"}, BadType: LosesSilently,
		Doc: "On macOS, whether all access is confined or only the network."},
	{Name: "excludedCommands", Type: Array, Doc: "Commands that run outside the sandbox, written as inside Bash(...).", Item: &anyString},
	{Name: "allowManagedExcludedCommandsOnly", Type: Boolean, Scopes: Managed, Since: Version{2, 1, 336}, Doc: "Takes excludedCommands from managed settings alone."},
	{Name: "ripgrep", Type: Object, Scopes: personal, Doc: "The ripgrep that the sandbox uses.", Fields: []Field{
		{Name: "command", Type: String, Required: true, Role: RoleProgram, Doc: "The program."},
		{Name: "args", Type: Array, Doc: "Arguments to put first.", Item: &anyString},
	}},
	{Name: "bwrapPath", Type: String, BadType: LosesSilently, Scopes: Managed, Doc: "The absolute path of bubblewrap."},
	{Name: "socatPath", Type: String, BadType: LosesSilently, Scopes: Managed, Doc: "The absolute path of socat."},
}

var credentialKeys = []Field{
	{Name: "preset", Type: String, Values: []string{"standard", "none"}, Scopes: personal, Since: Version{2, 1, 341},
		Doc: "Whether the well-known stores of credentials are hidden."},
	{Name: "files", Type: Array, Since: Version{2, 1, 187}, Doc: "Files to hide or mask.", Item: &Field{Type: Object, Fields: []Field{
		{Name: "path", Type: String, Required: true, NonEmpty: true, Doc: "The file or folder."},
		{Name: "mode", Type: String, Values: []string{"deny", "mask"}, Required: true,
			Doc: "Hides it, or shows a stand-in; a project cannot choose mask."},
		{Name: "extract", Type: String, BadType: LosesSilently, Doc: "A regular expression whose first group is the secret."},
		{Name: "onExtractNoMatch", Type: String, Values: []string{"warn", "deny", "error"}, BadType: LosesSilently,
			Doc: "What happens when extract finds nothing."},
		{Name: "decode", Type: String, Values: []string{"jwt"}, BadType: LosesSilently, Doc: "The format that the secret is encoded in."},
		{Name: "maskClaims", Type: Array, BadType: LosesSilently, Doc: "The claims of a token to mask.", Item: &anyString},
		{Name: "maskDuplicates", Type: Boolean, BadType: LosesSilently, Doc: "Masks the secret wherever else it stands in the file."},
		{Name: "injectHosts", Type: Array, BadType: LosesSilently, Doc: "The only hosts that get the real value.", Item: &anyString},
	}}},
	{Name: "envVars", Type: Array, Since: Version{2, 1, 187}, Doc: "Variables to hide or mask.", Item: &Field{Type: Object, Fields: []Field{
		{Name: "name", Type: String, Required: true, Role: RoleEnvName, Doc: "The variable."},
		{Name: "mode", Type: String, Values: []string{"deny", "mask"}, Required: true,
			Doc: "Hides it, or shows a stand-in; a project cannot choose mask."},
		{Name: "extract", Type: String, BadType: LosesSilently, Doc: "A regular expression whose first group is the secret."},
		{Name: "onExtractNoMatch", Type: String, Values: []string{"warn", "deny", "error"}, BadType: LosesSilently,
			Doc: "What happens when extract finds nothing."},
		{Name: "decode", Type: String, Values: []string{"jwt"}, BadType: LosesSilently, Doc: "The format that the secret is encoded in."},
		{Name: "maskClaims", Type: Array, BadType: LosesSilently, Doc: "The claims of a token to mask.", Item: &anyString},
		{Name: "injectHosts", Type: Array, BadType: LosesSilently, Doc: "The only hosts that get the real value.", Item: &anyString},
	}}},
	{Name: "allowPlaintextInject", Type: Boolean, Scopes: personal, Since: Version{2, 1, 199},
		Doc: "Lets real values go out over plain HTTP."},
	{Name: "awsPairs", Type: Array, Scopes: personal, Since: Version{2, 1, 224},
		Doc: "Masked variables that together are one AWS credential.", Item: &Field{Type: Object, Fields: []Field{
			{Name: "accessKeyIdVar", Type: String, Required: true, Doc: "The variable with the key's ID."},
			{Name: "secretAccessKeyVar", Type: String, Required: true, Doc: "The variable with the secret key."},
			{Name: "sessionTokenVar", Type: String, Doc: "The variable with the session token."},
		}}},
	{Name: "sigv4", Type: Object, Scopes: personal, Since: Version{2, 1, 224},
		Doc: "What to do with AWS requests that cannot be signed again.", Fields: []Field{
			{Name: "streaming", Type: String, Values: []string{"deny", "passthrough"}, Doc: "For uploads that are signed in chunks."},
			{Name: "presigned", Type: String, Values: []string{"deny", "passthrough"}, Doc: "For presigned URLs."},
			{Name: "sigv4a", Type: String, Values: []string{"deny", "passthrough"}, Doc: "For asymmetric signatures."},
		}},
}

var filesystemKeys = []Field{
	{Name: "allowWrite", Type: Array, Doc: "More paths that commands may write.", Item: &anyString},
	{Name: "denyWrite", Type: Array, Doc: "Paths that commands may not write.", Item: &anyString},
	{Name: "denyRead", Type: Array, Doc: "Paths that commands may not read.", Item: &anyString},
	{Name: "allowRead", Type: Array, Doc: "Paths that stay readable within denyRead.", Item: &anyString},
	{Name: "allowManagedReadPathsOnly", Type: Boolean, Scopes: Managed, Doc: "Takes allowRead from managed settings alone."},
	{Name: "allow", Type: Array, BadType: LosesKey,
		Doc: "Rules for paths that are open.", Item: &Field{Type: Object | String, Fields: []Field{
			{Name: "path", Type: Array | String, Required: true, Doc: "The paths that it covers.", Item: &anyString},
		}}},
	{Name: "deny", Type: Array, Since: Version{2, 1, 353}, Doc: "Rules for paths that are closed.", Item: &Field{Type: Object | String, Fields: []Field{
		{Name: "path", Type: Array | String, Required: true, Doc: "The paths that it covers.", Item: &anyString},
		{Name: "access", Type: String, Values: []string{"write"}, BadType: LosesSilently, Doc: "Narrows it to one kind of access."},
	}}},
	{Name: "ask", Type: Array, BadType: LosesSilently,
		Doc: "Rules for paths that ask first.", Item: &Field{Type: Object | String, BadType: LosesKey, Fields: []Field{
			{Name: "path", Type: Array | String, Required: true, Doc: "The paths that it covers.", Item: &anyString},
			{Name: "access", Type: String, Values: []string{"write"}, Doc: "Narrows it to one kind of access."},
			{Name: "reason", Type: String, Doc: "An explanation for Claude and the user."},
			{Name: "yesLasts", Type: String, Values: []string{"session"}, Doc: "How long an approval holds."},
		}}},
	{Name: "disabled", Type: Boolean, Scopes: personal, Since: Version{2, 1, 216}, Doc: "Confines the network only."},
}

var networkKeys = []Field{
	{Name: "covers", Type: String, Values: []string{"commands", "everything"}, BadType: LosesSilently,
		Doc: "On macOS, whether the rules hold for commands alone or for all tools."},
	{Name: "allowedDomains", Type: Array, Doc: `Hosts that may be reached, with an optional "*." and port.`, Item: &anyString},
	{Name: "deniedDomains", Type: Array, Doc: "Hosts that may not be reached; they beat allowedDomains.", Item: &anyString},
	{Name: "allow", Type: Array, BadType: LosesKey,
		Doc: "Rules for requests that may be made.", Item: &Field{Type: Object | String, BadType: LosesSilently, Fields: []Field{
			{Name: "domain", Type: Array | String, Required: true, Doc: "The hosts that it covers.", Item: &anyString},
			{Name: "access", Type: String, Values: []string{"read"}, Doc: "Narrows it to one kind of access."},
			{Name: "path", Type: Array | String, Doc: "The paths that it covers.", Item: &anyString},
			{Name: "when", Type: String, Doc: "A condition on the request, in CEL."},
		}}},
	{Name: "ask", Type: Array, BadType: LosesSilently,
		Doc: "Rules for requests that ask first.", Item: &Field{Type: Object | String, Fields: networkRuleKeys}},
	{Name: "deny", Type: Array, BadType: LosesSilently,
		Doc: "Rules for requests that are refused.", Item: &Field{Type: Object | String, BadType: LosesKey, Fields: networkRuleKeys}},
	{Name: "trustGitOverSsh", Type: Array, Since: Version{2, 1, 352}, Doc: "On macOS, hosts whose git traffic over SSH is judged by repository.", Item: &anyString},
	{Name: "strictAllowlist", Type: Boolean, Scopes: personal, Since: Version{2, 1, 219}, Doc: "Refuses other hosts rather than asking."},
	{Name: "allowManagedDomainsOnly", Type: Boolean, Scopes: Managed, Doc: "Takes allowed hosts from managed settings alone."},
	{Name: "allowUnixSockets", Type: Array, Doc: "Unix sockets that commands may open.", Item: &anyString},
	{Name: "allowAllUnixSockets", Type: Boolean, Doc: "Lets commands open every Unix socket."},
	{Name: "allowLocalBinding", Type: Boolean, Doc: "Lets commands listen on local ports."},
	{Name: "allowLocalPorts", Type: Array, Since: Version{2, 1, 352}, Doc: "On macOS, local ports that commands may connect to.",
		Item: &Field{Type: Number, Range: &Range{Min: 1, Max: 65535, Integer: true}}},
	{Name: "allowMachLookup", Type: Array,
		Doc: `On macOS, system services that commands may look up; "*" may end a name.`, Item: &anyString},
	{Name: "httpProxyPort", Type: Number, Doc: "The port of your own HTTP proxy."},
	{Name: "socksProxyPort", Type: Number, Doc: "The port of your own SOCKS proxy."},
	{Name: "tlsTerminate", Type: Object, Doc: "Lets the sandbox's proxy read HTTPS traffic.", Fields: []Field{
		{Name: "caCertPath", Type: String, NonEmpty: true, Doc: "The certificate that the proxy signs with."},
		{Name: "caKeyPath", Type: String, NonEmpty: true, Doc: "That certificate's key."},
		{Name: "excludeDomains", Type: Array, Since: Version{2, 1, 352}, Doc: "Hosts whose traffic is left unread.", Item: &anyString},
		{Name: "onlyWhereNeeded", Type: Boolean, Since: Version{2, 1, 352}, Doc: "Reads traffic only where a rule or a masked credential needs it."},
		{Name: "extraCaCertPaths", Type: Array, Since: Version{2, 1, 352}, Doc: "More authorities for commands to trust.", Item: &Field{Type: String, NonEmpty: true}},
	}},
}

var networkRuleKeys = []Field{
	{Name: "domain", Type: Array | String, Required: true, Doc: "The hosts that it covers.", Item: &anyString},
	{Name: "access", Type: String, Values: []string{"write"}, Doc: "Narrows it to one kind of access."},
	{Name: "path", Type: Array | String, Doc: "The paths that it covers.", Item: &anyString},
	{Name: "when", Type: String, Doc: "A condition on the request, in CEL."},
	{Name: "unless", Type: Array, Doc: "Exceptions to the rule.", Item: &Field{Type: Object | String, Fields: []Field{
		{Name: "domain", Type: Array | String, Doc: "The hosts that it covers.", Item: &anyString},
		{Name: "path", Type: Array | String, Doc: "The paths that it covers.", Item: &anyString},
		{Name: "when", Type: String, Doc: "A condition on the request, in CEL."},
		{Name: "mutations", Type: Array, Doc: "The GraphQL mutations that are excepted.", Item: &anyString},
	}}},
	{Name: "reason", Type: String, Doc: "An explanation for Claude and the user."},
	{Name: "yesLasts", Type: String, Values: []string{"request", "session"}, Doc: "How long an approval holds."},
	{Name: "yesCovers", Type: Array | String, Doc: "The paths that one approval extends to.", Item: &anyString},
}
