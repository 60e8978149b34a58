package images

import (
	"encoding/binary"
	"hash/crc32"
	"slices"
)

// withoutDamagedExtras drops a PNG's optional chunks, such as a colour profile, whose checksum is wrong.
// Viewers skip them, so such files are about; strict decoders, Go's among them, refuse the whole image.
func withoutDamagedExtras(png []byte) []byte {
	const signature, framing, optional = 8, 12, 0x20
	kept := slices.Clone(png[:min(signature, len(png))])
	rest := png[len(kept):]
	for len(rest) >= framing && int64(binary.BigEndian.Uint32(rest)) <= int64(len(rest)-framing) {
		end := int(binary.BigEndian.Uint32(rest)) + framing
		if rest[4]&optional == 0 || crc32.ChecksumIEEE(rest[4:end-4]) == binary.BigEndian.Uint32(rest[end-4:]) {
			kept = append(kept, rest[:end]...)
		}
		rest = rest[end:]
	}
	return append(kept, rest...)
}
