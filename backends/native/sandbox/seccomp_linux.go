package sandbox

import (
	"encoding/binary"
	"runtime"

	"golang.org/x/sys/unix"
)

// architectures are those for which the filter is right: little-endian, and with no socketcall.
var architectures = map[string]uint32{"amd64": unix.AUDIT_ARCH_X86_64, "arm64": unix.AUDIT_ARCH_AARCH64}

// filter returns a seccomp program that closes what no namespace does. A unix socket
// takes connections even on a read-only mount, and the kernel's keyring is inherited.
func filter() []byte {
	const (
		number, architecture, argument0, argument1 = 0, 4, 16, 24
		// x32 marks the calls of a second ABI on amd64.
		x32 = 0x40000000
	)
	type op = unix.SockFilter
	load := func(offset uint32) op { return op{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset} }
	// skip jumps over that many instructions, by whether what was loaded equals the value.
	skip := func(value uint32, equal, otherwise uint8) op {
		return op{Code: unix.BPF_JMP | unix.BPF_JEQ, K: value, Jt: equal, Jf: otherwise}
	}
	allow := op{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ALLOW}
	refuse := op{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ERRNO | uint32(unix.EPERM)}
	program, _ := binary.Append(nil, binary.LittleEndian, []op{ // Its size is fixed, so it encodes.
		load(architecture), skip(architectures[runtime.GOARCH], 1, 0), refuse,
		load(number), {Code: unix.BPF_JMP | unix.BPF_JGE, K: x32, Jf: 1}, refuse,
		// io_uring can make sockets unseen.
		skip(unix.SYS_IO_URING_SETUP, 3, 0), skip(unix.SYS_KEYCTL, 2, 0), skip(unix.SYS_ADD_KEY, 1, 0), skip(unix.SYS_REQUEST_KEY, 0, 1), refuse,

		skip(unix.SYS_SOCKET, 0, 6),
		load(argument0), skip(unix.AF_INET, 3, 0), skip(unix.AF_INET6, 2, 0), skip(unix.AF_NETLINK, 1, 0), refuse, allow,

		// One of a pair of datagram sockets can still send to any address.
		skip(unix.SYS_SOCKETPAIR, 0, 5),
		load(argument1), {Code: unix.BPF_ALU | unix.BPF_AND, K: 0xf}, skip(unix.SOCK_STREAM, 2, 0), skip(unix.SOCK_SEQPACKET, 1, 0), refuse,
		allow,
	})
	return program
}
