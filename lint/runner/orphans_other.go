//go:build unix && !linux

package runner

// These systems hand every orphan to init, so a process that leaves its group cannot be traced to its tree.

func adoptOrphans() {}

func endOrphans() {}
