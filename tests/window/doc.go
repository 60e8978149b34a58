// Package window tests the real desktop window on a screen of its own. It needs Linux and `make desktop`.
package window
