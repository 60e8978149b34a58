// Package access tests who may talk to the real server, and what it lets a browser do with what it serves.
package access
