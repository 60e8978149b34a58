package mcp

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"reins/backends"
	"reins/backends/configfiles"
	"reins/backends/usertext"
	"reins/thread"
)

const projectFile = ".mcp.json"

// entry is a server as it is set up, before variables are expanded.
type entry struct {
	backends.MCPServer
	name string
	// file is the .mcp.json that it is from; empty for one of the user's.
	file string
}

func (e entry) same(other entry) bool { return reflect.DeepEqual(e, other) }

func entriesOf(servers map[string]backends.MCPServer, file string) (entries []entry) {
	for _, name := range slices.Sorted(maps.Keys(servers)) {
		entries = append(entries, entry{servers[name], name, file})
	}
	return entries
}

// overlay returns the entries of both lists by name, with those of the first where both have one.
func overlay(first, second []entry) []entry {
	all := slices.Concat(first, second)
	slices.SortStableFunc(all, func(a, b entry) int { return cmp.Compare(a.name, b.name) })
	return slices.CompactFunc(all, func(a, b entry) bool { return a.name == b.name })
}

// ProjectConfig lists a project's .mcp.json and what it would run.
func ProjectConfig(dir string) (files []backends.ConfigFile, _ error) {
	for _, root := range configfiles.Roots(dir) {
		path := filepath.Join(root, projectFile)
		content, err := configfiles.Read(path)
		if err != nil {
			continue // What cannot be read is not loaded either.
		}
		file := backends.ConfigFile{Path: path, Content: content}
		entries, _ := parseFile(path, content)
		for _, e := range entries {
			for _, run := range []string{strings.TrimSpace(e.Command + " " + strings.Join(e.Args, " ")), e.URL} {
				if run != "" {
					file.Runs = append(file.Runs, run)
				}
			}
		}
		files = append(files, file)
	}
	return files, nil
}

// projectEntries returns a project's servers, and the problems of those that cannot be read.
func projectEntries(dir string) (entries []entry, problems []*thread.Problem) {
	for _, root := range configfiles.Roots(dir) {
		path := filepath.Join(root, projectFile)
		content, err := configfiles.Read(path)
		var found []entry
		if err == nil {
			found, err = parseFile(path, content)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			problems = append(problems, thread.Invalidf("`%s` cannot be read: %v.", path, err).WithRemedy("Correct the file, then trust the project again."))
		}
		entries = overlay(entries, found)
	}
	return entries, problems
}

// parseFile returns the entries that are well formed even when others are not.
func parseFile(path, content string) ([]entry, error) {
	text := usertext.Plain(content)
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}
	var file object
	if err := decode([]byte(text), &file); err != nil {
		return nil, err
	}
	servers, err := serversIn(file)
	return entriesOf(servers, path), err
}

type object map[string]json.RawMessage

// serversIn reads the servers under one of the keys that clients use for them, or else at the top.
func serversIn(listed object) (map[string]backends.MCPServer, error) {
	for _, key := range []string{"mcpServers", "mcp", "servers"} {
		var inner object
		if json.Unmarshal(listed[key], &inner) == nil && inner["command"] == nil && inner["url"] == nil {
			listed = inner
		}
	}
	servers := map[string]backends.MCPServer{}
	var failure error
	for _, name := range slices.Sorted(maps.Keys(listed)) {
		var server backends.MCPServer
		if err := decode(listed[name], &server); err != nil {
			failure = cmp.Or(failure, error(thread.Invalidf("in `%s`, %v", name, err)))
		} else {
			servers[name] = server
		}
	}
	return servers, failure
}

// decode words its errors for users, and quotes no value, which may be a secret.
func decode(data []byte, into any) error {
	if err := usertext.CheckJSON(string(data)); err != nil {
		return thread.Invalidf("%v", err)
	}
	err := json.Unmarshal(data, into)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		wanted := map[reflect.Kind]string{reflect.String: "text in quotes", reflect.Slice: "a list", reflect.Bool: "true or false"}
		return thread.Invalidf("%s needs %s", cmp.Or(mismatch.Field, "the value"), cmp.Or(wanted[mismatch.Type.Kind()], "an object"))
	}
	return err
}
