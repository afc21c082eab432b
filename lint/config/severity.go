package config

import "slices"

// Severity says how much a finding matters; Off drops it.
type Severity uint8

// The severities, from least to most. The zero value means that none is set.
const (
	Off Severity = iota + 1
	Info
	Warning
	Error
)

var severityNames = []string{Off: "off", Info: "info", Warning: "warning", Error: "error"}

func (s Severity) String() string { return severityNames[s] }

// ParseSeverity reads a severity's name, or returns zero.
func ParseSeverity(name string) Severity { return Severity(max(slices.Index(severityNames, name), 0)) }
