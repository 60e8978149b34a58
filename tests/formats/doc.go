// Package formats tests what Reins keeps on disk: that every earlier data folder opens whole, a newer one is
// left alone, deletion leaves nothing, and no secret gets where it should not.
//
// Each folder in testdata is a data folder that the real binary wrote, with what it then answered. None is ever changed.
// After adding a migration, add the new format's with
//
//	go test ./tests/formats -run TestTodaysFormat -record
package formats
