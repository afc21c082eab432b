package generate

import (
	"math/rand/v2"
	"slices"
	"strings"

	"mcplint/cmd/conform/input"
	"mcplint/schema"
)

// mutation is a minimal document with one value under test.
type mutation struct {
	*place
	about    string
	document any
	// kept is the JSON pointer of the value that is lost if Claude rejects it. It is "" for null, which may simply mean
	// "not set".
	kept  string
	valid bool
}

// mutations generates, for each place in a table: valid values, invalid values, a misspelt key and a missing key.
func mutations(r *rand.Rand, table *schema.Field, closed func(*schema.Field) bool) (all []mutation) {
	for _, place := range places(table, closed) {
		field := place.field
		for _, value := range rightValues(field) {
			all = append(all, place.with(value, true))
		}
		for _, value := range slices.Concat(wrongTypes(r, field), wrongValues(field)) {
			all = append(all, place.with(value, false))
		}
		if field.Required {
			all = append(all, mutation{place, place.label + " is missing", place.put("", nil),
				place.parent.pointer, false})
		}
		if key := misspell(r, field.Name); key != field.Name && !field.Deprecated {
			all = append(all, mutation{place, place.label + " is spelt " + key, place.put(key, sample(field)),
				place.pointer, false})
		}
	}
	return all
}

func (p *place) with(value any, valid bool) mutation {
	m := mutation{p, p.label + " = " + input.JSON(value), p.put(p.field.Name, value), p.pointer, valid}
	if value == nil {
		m.kept = ""
	}
	return m
}

// start begins the input of a mutation in the named kind of file.
func (m mutation) start(where string) input.Input {
	return input.New("%s %s", where, m.about).WithFlag(input.Valid, m.valid)
}

func rightValues(field *schema.Field) list {
	values := list{sample(field)}
	if field.Type == schema.Boolean {
		values = append(values, true)
	}
	// A tag brings keys of its own, which its variant's places supply.
	if field.Name != "type" && field.Name != "source" {
		for _, value := range field.Values {
			values = append(values, value)
		}
	}
	return values
}

func wrongTypes(r *rand.Rand, field *schema.Field) (values list) {
	for _, other := range []struct {
		kind  schema.Type
		value any
	}{
		{schema.String, pick(r, "true", "30", "text")},
		{schema.Number, pick(r, 1, 7)},
		{schema.Boolean, pick(r, true, false)},
		{schema.Array, pick(r, list{}, list{"text"})},
		{schema.Object, pick(r, object{}, object{"key": "text"})},
		{schema.Null, nil},
	} {
		if field.Type&other.kind == 0 {
			values = append(values, other.value)
		}
	}
	return values
}

func wrongValues(field *schema.Field) (values list) {
	if field.Type&schema.String != 0 {
		values = append(values, "")
	}
	if len(field.Values) > 0 {
		values = append(values, "other", strings.ToUpper(field.Values[0]))
	}
	if field.Type&schema.Number != 0 {
		values = append(values, -1, 0, sampleNumber(field.Range)+0.5, 1e7)
	}
	return values
}

// misspell changes the case of a name or doubles a letter. Names that are too short for a near miss stay.
func misspell(r *rand.Rand, name string) string {
	if len(name) < 5 || schema.IsCommentKey(name) {
		return name
	}
	at := 1 + r.IntN(len(name)-1)
	return pick(r, strings.ToUpper(name[:1])+name[1:], name[:at]+name[at-1:])
}
