//go:build unix && !linux

package probe

// These systems hand every orphan to init, so a process that leaves its group cannot be traced to a server.

func adoptOrphans() {}

func endOrphans() {}
