// Package bench times the tool history and search through the socket, on a database that tests/seed has filled.
package bench
