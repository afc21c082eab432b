package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"mcplint/schema/jsonschema"
)

func (a *app) schemaCommand() *cobra.Command {
	kinds := jsonschema.Kinds()
	return &cobra.Command{
		Use:   "schema KIND",
		Short: "Print the JSON Schema of a kind of file",
		Long: "Print the JSON Schema of a kind of file, made from the tables that the rules use.\n\n" +
			"KIND is one of " + strings.Join(kinds, ", ") + ".",
		Example:   "  mcplint schema settings > claude-settings.schema.json",
		ValidArgs: kinds,
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("schema takes one of " + strings.Join(kinds, ", "))
			}
			return jsonschema.Write(a.stdout, args[0])
		},
	}
}
