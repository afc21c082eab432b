package review

import (
	"slices"

	"mcplint/lint/claude"
	"mcplint/lint/doc"
	"mcplint/lint/effect"
	"mcplint/lint/syntax/secret"
	"mcplint/lint/syntax/variable"
	"mcplint/schema"
)

func (p pair) compareServers() {
	before, after := effect.Of(p.old, effect.Server), effect.Of(p.now, effect.Server)
	for _, d := range effect.Compare(before, after) {
		fact := d.Fact()
		at, because := p.locate(d)
		subject := name(fact.Name)
		server := "server " + subject + wordOwner(fact)
		switch {
		case d.Before == nil && slices.ContainsFunc(p.old.Servers(), func(old claude.SessionServer) bool { return old.FullName() == fact.Name }):
			p.add(Wider, Servers, at, subject, "the "+server+", which did not start, now "+wordServer(fact.Server)+because)
		case d.Before == nil:
			p.add(Wider, Servers, at, subject+" ("+endpointOf(fact.Server)+")", "the new "+server+" "+wordServer(fact.Server)+because)
		case d.After == nil:
			p.add(Narrower, Servers, at, subject, "the "+server+" no longer starts"+because)
		default:
			direction, how := judgeServer(d.Before.Server, d.After.Server)
			p.add(direction, Servers, at, subject, "the "+server+" "+how)
		}
	}
	p.compareScripts(Servers, before, after)
}

func endpointOf(server *claude.Server) string {
	if url := server.Field("url"); url != nil {
		return code(secret.Scalar(url))
	}
	return commandOf(server.Node)
}

func wordEndpoint(server *claude.Server) string {
	if server.Field("url") != nil {
		return "connects to " + endpointOf(server)
	}
	return "runs " + endpointOf(server)
}

// wordServer says what a server runs or where it connects, and what it gets.
func wordServer(server *claude.Server) string {
	return wordEndpoint(server) + wordGifts(nil, server, ", and ")
}

// wordGifts words what a server gets that the old one did not, after the joint. It is "" if there is nothing.
func wordGifts(old, now *claude.Server, joint string) (words string) {
	var oldNode *doc.Node
	var known []string
	if old != nil {
		oldNode, known = old.Node, variablesOf(old)
	}
	say := func(clause string) { words, joint = words+joint+clause, ", and " }
	if fresh := slices.DeleteFunc(variablesOf(now), func(use string) bool { return slices.Contains(known, use) }); len(fresh) > 0 {
		say("gets " + names(fresh))
	}
	if helper := now.Field("headersHelper"); helper != nil && !doc.Equal(helper, oldNode.Get(helper.Key)) {
		say("runs " + code(secret.Code(helper.Text)) + " for its headers")
	}
	for member := range now.Field("env").Members() {
		isLiteral := len(variable.Scan(member.Text)) == 0 || secret.LoadsCode(member.Key)
		if isLiteral && steersPrograms(member) && !doc.Equal(member, oldNode.Get("env", member.Key)) {
			say("has " + name(member.Key) + " set to " + shownVariable(member))
		}
	}
	return words
}

// variablesOf lists the variables that are put into a server's entry, but for Claude's own, which hold folders.
func variablesOf(server *claude.Server) (uses []string) {
	for _, node := range server.Texts() {
		for _, use := range variable.Scan(node.Text) {
			isOwn := use.Name == schema.PluginRootVariable || use.Name == schema.ProjectDirVariable
			if written := "${" + use.Name + "}"; !use.Form.IsUnbraced() && !isOwn && !slices.Contains(uses, written) {
				uses = append(uses, written)
			}
		}
	}
	return uses
}

func judgeServer(old, now *claude.Server) (Direction, string) {
	if !doc.Equal(old.Field("url"), now.Field("url")) || !slices.Equal(doc.Texts(old.Words()), doc.Texts(now.Words())) {
		how := "now " + wordServer(now)
		if endpointOf(old) == endpointOf(now) {
			return Wider, how + "; a hidden value there has changed"
		}
		return Wider, how + "; it was " + endpointOf(old)
	}
	if gifts := wordGifts(old, now, "now "); gifts != "" {
		return Wider, gifts
	}
	return Changed, "now has " + wordKeys(now.Node, changedKeys(old.Node, now.Node))
}
