package blackbox

import (
	"reflect"
	"slices"
	"time"

	"mcplint/cmd/conform/input"
)

// settleTime is longer than any pause after which Claude Code tries a server or a list again during its start.
const settleTime = 3 * time.Second

type serverStatus struct {
	Name, Status string
	Tools        []struct{ Name string }
}

// readServers waits for the servers that are still connecting, so that their tools are there for the first call.
// It also waits until nothing has changed for the given time.
func (s *session) readServers(facts *input.Facts, stableFor time.Duration) error {
	var servers []serverStatus
	for changed := time.Now(); ; time.Sleep(max(50*time.Millisecond, stableFor/10)) {
		var reply struct{ MCPServers []serverStatus }
		if err := s.request("mcp_status", &reply); err != nil {
			return err
		}
		if !reflect.DeepEqual(servers, reply.MCPServers) {
			servers, changed = reply.MCPServers, time.Now()
		}
		pending := slices.ContainsFunc(servers, func(s serverStatus) bool { return s.Status == "pending" })
		if !pending && time.Since(changed) >= stableFor {
			break
		}
	}
	for _, server := range servers {
		facts.Add(input.ServerLoads, server.Name)
		if server.Status == "connected" {
			facts.Add(input.ServerConnects, server.Name)
		}
		for _, tool := range server.Tools {
			facts.Add(input.ServerOffers, server.Name, tool.Name)
		}
	}
	return nil
}
