package claude

import (
	"slices"

	"mcplint/lint/doc"
	"mcplint/lint/syntax/near"
	"mcplint/schema"
)

// Settings is the view of a settings file. Permission rules, hooks and servers have views of their own.
type Settings struct {
	// Faults are the departures from the table. In a managed file LosesFile costs only the top-level key.
	Faults []Fault
	// Refusals are the faults that the table cannot express.
	Refusals []Refusal
	// Barred are the valid values that this file's scope cannot choose.
	Barred []*doc.Node

	ignored map[*doc.Node]string
}

func (f *File) readSettings() {
	f.Settings = &Settings{}
	for _, fault := range f.Validate(f.Tree, &schema.Settings) {
		if f.refineSettingFault(&fault) {
			f.Settings.Faults = append(f.Settings.Faults, fault)
			f.loseSettingByFault(fault)
		}
	}
	f.readRefusals()
	f.readBarredValues()
	f.readEnvLimits()
}

// refineSettingFault applies what the table does not say. It returns false for a fault that is none, or another view's.
func (f *File) refineSettingFault(fault *Fault) bool {
	if fault.Kind == WrongScope && !f.sparedBy(fault.Node) {
		*fault = f.faultDespiteScope(*fault)
	}
	node := fault.Node
	if fault.invalidates() {
		fault.Loss = f.lossInRelease(node, fault.Loss)
	}
	switch fault.Kind {
	case WrongType:
		if since := fault.Field.NullSince; node.Is(schema.Null) && !since.IsZero() && f.Target().Has(since) {
			f.Settings.ignore(node, "null leaves it unset")
			return false
		}
		return fault.Field.Role != schema.RolePermissionRule
	case BadValue:
		return node.Key != "cleanupPeriodDays" || node.Text != "0" || f.Target().Has(schema.ZeroCleanupRefused)
	case MisspeltKey, UnknownKey:
		return f.refineStrangeKey(fault)
	default:
		return true
	}
}

// faultDespiteScope finds the bad value that a key in the wrong scope may have, where that would drop the file.
func (f *File) faultDespiteScope(fault Fault) Fault {
	faults := f.Validate(fault.Node, fault.Field)
	if at := slices.IndexFunc(faults, Fault.invalidates); at >= 0 {
		return faults[at]
	}
	return fault
}

func (f *File) refineStrangeKey(fault *Fault) bool {
	node := fault.Node
	if fault.Kind == MisspeltKey && isChanceLikeness(*fault) {
		fault.Kind = UnknownKey
	}
	if node.Parent != f.Tree {
		return true
	}
	if field := schema.Find(schema.State.Fields, node.Key); field != nil && field.Scopes == schema.Global {
		*fault = Fault{WrongScope, node, field, schema.LosesSilently}
	}
	return !DeclaresServers(node) && !slices.Contains(schema.UnpublishedSettings, node.Key)
}

// sparedBy reports whether a fault at the node costs no more in the target release than its row says.
func (f *File) sparedBy(node *doc.Node) bool {
	top := schema.FindSetting(TopLevel(node).Key)
	return top == nil || f.Target().Has(top.SparesFileSince)
}

func (f *File) lossInRelease(node *doc.Node, loss schema.Loss) schema.Loss {
	if loss > schema.LosesNothing && node != f.Tree && !f.sparedBy(node) {
		return schema.LosesFile
	}
	return loss
}

// isChanceLikeness tells an invention such as "agents": {...} from a slip for "agent", and spares
// "schema", because $schema does nothing in Claude Code either.
func isChanceLikeness(fault Fault) bool {
	node, meant := fault.Node, fault.Field
	otherShape := node.Is(schema.Array|schema.Object) && (meant.Type == schema.String || meant.Type == schema.Number)
	return schema.IsCommentKey(meant.Name) || otherShape && !meant.Required && !near.Same(node.Key, meant.Name)
}

func (f *File) loseSettingByFault(fault Fault) {
	switch fault.Kind {
	case DeprecatedKey:
		if fault.Field.NoEffect {
			f.Settings.ignore(fault.Node, "it no longer has an effect")
		}
	case WrongScope:
		f.Settings.ignore(fault.Node, "it works only in these scopes: "+fault.Field.Scopes.String())
	case TooNew:
		f.Settings.ignore(fault.Node, "it needs Claude Code "+fault.Field.Since.String())
	case UnknownKey, MisspeltKey:
		f.Settings.ignore(fault.Node, "Claude Code does not know the key")
		if fault.Loss > schema.LosesSilently {
			f.loseSetting(fault.Node.Parent, fault.Loss)
		}
	default:
		if fault.Field.Required && fault.Kind != MissingKey && fault.Loss < schema.LosesFile {
			f.loseSetting(fault.Node.Parent, fault.Loss)
		} else {
			f.loseSetting(fault.Node, fault.Loss)
		}
	}
}

// loseSetting records what goes with an invalid value.
func (f *File) loseSetting(node *doc.Node, loss schema.Loss) {
	cause := node.Path() + " is not valid"
	switch {
	case loss == schema.LosesFile && f.Scope != schema.Managed:
		f.drop(node.Span, cause)
	case loss == schema.LosesFile:
		f.Settings.ignore(TopLevel(node), cause)
	case loss == schema.LosesKey:
		f.Settings.ignore(enclosingEntry(node), cause)
	default:
		f.Settings.ignore(node, cause)
	}
}

// TopLevel is the member of the file's root that holds the node.
func TopLevel(node *doc.Node) *doc.Node {
	for node.Parent.Parent != nil {
		node = node.Parent
	}
	return node
}

// enclosingEntry is the outermost item of a list or value of a map that holds the node, or else the node.
func enclosingEntry(node *doc.Node) *doc.Node {
	var outward []*doc.Node
	for step := node; step.Parent != nil; step = step.Parent {
		outward = append(outward, step)
	}
	field := &schema.Settings
	for _, step := range slices.Backward(outward) {
		field = schema.Find(field.Fields, step.Key)
		if field == nil {
			return step
		}
	}
	return node
}

func (s *Settings) ignore(node *doc.Node, why string) {
	if s.ignored == nil {
		s.ignored = map[*doc.Node]string{}
	}
	if s.ignored[node] == "" {
		s.ignored[node] = why
	}
}

// Ignores says why Claude ignores a value of this file even if the file loads, or is "". It accepts nil.
func (s *Settings) Ignores(node *doc.Node) string {
	for ; s != nil && s.ignored != nil && node != nil; node = node.Parent {
		if why := s.ignored[node]; why != "" {
			return why
		}
	}
	return ""
}

// Setting is this file's value of a key, or nil if it has none or Claude ignores it.
func (f *File) Setting(keys ...string) *doc.Node {
	if node := f.Tree.Get(keys...); f.Settings.Ignores(node) == "" {
		return node
	}
	return nil
}

func (f *File) readBarredValues() {
	for _, barred := range schema.BarredValues {
		if barred.In&f.Scope == 0 || !f.Target().Has(barred.Since) {
			continue
		}
		if node := f.Setting(barred.Keys...); node != nil && node.Text == barred.Value && node.Is(schema.FindSetting(barred.Keys...).Type) {
			f.bar(node, node)
		}
	}
	for _, list := range []string{"files", "envVars"} {
		for _, entry := range f.Setting("sandbox", "credentials", list).Items() {
			if mode := entry.Get("mode"); mode.Str() == "mask" && f.Scope&(schema.Project|schema.Local) != 0 {
				f.bar(mode, entry)
			}
		}
	}
	for member := range f.Tree.Members() {
		if field := schema.FindSetting(member.Key); field != nil && field.Alias != "" && f.Setting(field.Alias) != nil {
			f.refuse(f.Setting(field.Alias), schema.LosesSilently, "is another name for "+member.Key+", which this file has too")
		}
	}
}

func (f *File) bar(value, lost *doc.Node) {
	f.Settings.Barred = append(f.Settings.Barred, value)
	f.Settings.ignore(lost, f.Scope.String()+" settings cannot choose "+value.Text)
}
