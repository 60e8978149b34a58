// Package imports tests the import of the history that the real Claude Code and Codex write outside Reins,
// and a thread's way to the terminal and back.
package imports
