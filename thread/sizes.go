package thread

import "fmt"

// The sizes that Reins takes, in bytes. Each is well above real use. docs/limits.md states them.
const (
	// LongestMessage is the text of one message: more than any model's context holds.
	LongestMessage = 8 << 20
	// LongestCommand is one that the user types. Linux takes no argument of 128 KB.
	LongestCommand = 100 << 10
	// LargestAttachment is one attached file, and MostAttachments the number of them in a message.
	LargestAttachment = 50 << 20
	MostAttachments   = 100
	// LongestOutput is what is kept of a call's output.
	LongestOutput = 2 << 20
	// LongestLine is a line of a harness's stream or transcript, or an entry of an export.
	LongestLine = 128 << 20
	// LargestCall is one message on the socket. It holds the longest text even if JSON spends six bytes on each.
	LargestCall = 64 << 20
	// LargestImport is an exported thread.
	LargestImport int64 = 4 << 30
)

// Size is a limit in words, such as "8 MB".
func Size(bytes int64) string {
	switch {
	case bytes >= 1<<30:
		return fmt.Sprint(bytes>>30, " GB")
	case bytes >= 1<<20:
		return fmt.Sprint(bytes>>20, " MB")
	}
	return fmt.Sprint(bytes>>10, " KB")
}
