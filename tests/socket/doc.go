// Package socket fuzzes the real server's commands. The server runs in the test's process, which has namespaces of its own
// and a scratch folder for its root: there is no program to run, no network but its own loopback, and no other file.
package socket
