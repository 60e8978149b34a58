//go:build unix

package sandbox

import (
	"fmt"
	"strings"
)

// seatbeltBase leaves out the network, the keychain, Apple events and launchd.
// Loopback is closed too: macOS cannot tell a command's own listeners from the user's.
const seatbeltBase = `(version 1)
(deny default)
(allow file-read* process-exec process-fork sysctl-read user-preference-read pseudo-tty ipc-posix-sem ipc-posix-shm)
(allow signal process-info* (target same-sandbox))
(allow file-write-data file-ioctl (literal "/dev/null") (literal "/dev/zero") (literal "/dev/ptmx") (literal "/dev/dtracehelper") (subpath "/dev/fd"))
(allow file-write-data file-ioctl (require-all (regex #"^/dev/ttys[0-9]+$") (extension "com.apple.sandbox.pty")))
(allow iokit-open (iokit-registry-entry-class "RootDomainUserClient"))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo") (global-name "com.apple.system.opendirectoryd.membership")
  (global-name "com.apple.bsd.dirhelper") (global-name "com.apple.system.logger") (global-name "com.apple.logd")
  (global-name "com.apple.system.notification_center") (global-name "com.apple.PowerManagement.control"))
`

// seatbelt returns the arguments of sandbox-exec. Paths are parameters, so that none is read as part of the profile.
func seatbelt(l layout) (args []string) {
	var profile, pins strings.Builder
	profile.WriteString(seatbeltBase)
	for i, rule := range l.rules {
		args = append(args, fmt.Sprintf("-DPATH%d=%s", i, rule.path))
		path := fmt.Sprintf(`(param "PATH%d")`, i)
		fmt.Fprintf(&profile, map[access]string{
			writable: "(allow file-read* file-write* (subpath %s))\n",
			readOnly: "(allow file-read* (subpath %[1]s))\n(deny file-write* (subpath %[1]s))\n",
			hidden:   "(deny file-read* file-write* (subpath %s))\n",
		}[rule.access], path)
		if rule.path == l.temp {
			fmt.Fprintf(&profile, "(allow system-socket (socket-domain AF_UNIX))\n(allow network-bind network-inbound network-outbound (subpath %s))\n", path)
		}
		fmt.Fprintf(&pins, "(deny file-write-unlink (literal %s))\n", path)
	}
	return append(args, "-p", profile.String()+pins.String())
}
