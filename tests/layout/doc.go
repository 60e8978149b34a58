// Package layout holds the direction of imports.
package layout
