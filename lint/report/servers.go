package report

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
)

// Server is one row of the summary of a probe.
type Server struct {
	Name      string `json:"name"`
	Transport string `json:"transport"`
	Status    string `json:"status"`
	// Why explains a server that was not probed.
	Why string `json:"why,omitzero"`
	*Answer
}

// Answer holds the figures of a server that connected.
type Answer struct {
	StartMilliseconds int64 `json:"startMs"`
	Tools             int   `json:"tools"`
	Tokens            int   `json:"tokens"`
	// Costs is set only on request.
	Costs []ToolCost `json:"toolCosts,omitzero"`
}

// ToolCost is what one tool takes of the context once it is loaded.
type ToolCost struct {
	Name   string `json:"name"`
	Tokens int    `json:"tokens"`
}

func writeServers(out io.Writer, servers []Server) error {
	if len(servers) == 0 {
		return nil
	}
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "server\ttransport\tstart\ttools\ttokens\tstatus")
	for _, server := range servers {
		figures, status := "-\t-\t-", server.Status
		if server.Answer != nil {
			figures = fmt.Sprintf("%d ms\t%d\t~%d", server.StartMilliseconds, server.Tools, server.Tokens)
		}
		if server.Why != "" {
			status += ": " + server.Why
		}
		name := strings.ReplaceAll(Escape(server.Name), "\t", " ")
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", name, server.Transport, figures, Escape(status))
	}
	if err := table.Flush(); err != nil {
		return err
	}
	for _, server := range servers {
		if server.Answer != nil && len(server.Costs) > 0 {
			fmt.Fprintf(&text, "\n%8s  tool of %s\n", "tokens", Escape(server.Name))
			for _, tool := range server.Costs {
				fmt.Fprintf(&text, "%8s  %s\n", fmt.Sprint("~", tool.Tokens), Escape(tool.Name))
			}
		}
	}
	_, err := fmt.Fprintln(out, text.String())
	return err
}
