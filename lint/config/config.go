// Package config reads .mcplint.yaml.
package config

import "mcplint/schema"

// Config is what holds for one project.
type Config struct {
	Target schema.Target
}
