package machine_test

import (
	"fmt"
	"strings"
	"testing"

	"mcplint/lint/linttest"
	"mcplint/lint/machine"
)

// BenchmarkDoctorProjects has every project in ~/.claude.json, with a server of its own beside the user's.
// The time for one project must not grow with their number.
func BenchmarkDoctorProjects(b *testing.B) {
	for _, count := range []int{1000, 10_000} {
		var files strings.Builder
		var entries []string
		for i := range count {
			fmt.Fprintf(&files, "-- p%d/.mcp.json --\n{\"mcpServers\": {\"a\": {\"command\": \"sh\"}}}\n", i)
			entries = append(entries, fmt.Sprintf(`"@ROOT@/project/p%d": {"mcpServers": {"b": {"command": "sh"}}}`, i))
		}
		fmt.Fprintf(&files, "-- ~/.claude.json --\n{\"mcpServers\": {\"c\": {\"command\": \"sh\"}}, \"projects\": {%s}}\n", strings.Join(entries, ","))
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			_, options := linttest.New(b, files.String())
			for b.Loop() {
				host := &machine.Host{Env: machine.NewEnvironment([]string{"PATH=/usr/local/bin:/bin"}),
					Locations: options.Locations}
				if _, result := host.Doctor(b.Context(), options); len(result.Findings) < count {
					b.Fatalf("got %d findings", len(result.Findings))
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/project")
		})
	}
}
