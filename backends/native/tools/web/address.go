package web

import (
	"net/netip"
	"slices"
	"strconv"
	"strings"
)

// special are the ranges that are not the internet's, beyond those that netip knows. The last two of IPv4 are
// reserved, and Azure's service for its own machines.
const special = `0.0.0.0/8 100.64.0.0/10 192.0.0.0/24 192.0.2.0/24 192.88.99.0/24 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24
	240.0.0.0/4 168.63.129.16/32 2001::/23 2001:db8::/32 2002::/16 3fff::/20`

// public reports whether an address is on the internet, and not this machine's or a nearby network's.
func public(address netip.Addr) bool {
	address = address.Unmap()
	within := func(prefix string) bool { return netip.MustParsePrefix(prefix).Contains(address) }
	if within("64:ff9b::/96") { // NAT64 leads to the IPv4 address at its end.
		address = netip.AddrFrom4([4]byte(address.AsSlice()[12:]))
	}
	return address.IsGlobalUnicast() && !address.IsPrivate() && (address.Is4() || within("2000::/3")) &&
		!slices.ContainsFunc(strings.Fields(special), within)
}

// literal returns the addresses of a host that needs no lookup.
func literal(host string) []netip.Addr {
	if address, err := netip.ParseAddr(host); err == nil {
		return []netip.Addr{address}
	}
	host = strings.TrimSuffix(host, ".")
	if host == "localhost" || strings.HasSuffix(host, ".localhost") {
		return []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1}), netip.IPv6Loopback()}
	}
	// Resolvers and proxies also take 2130706433, 0x7f.1 and 0177.0.0.1, where the last number fills what is left.
	var bytes [4]byte
	parts := strings.Split(host, ".")
	for i, part := range parts {
		last := i
		if i == len(parts)-1 {
			last = 3
		}
		number, err := strconv.ParseUint(part, 0, 8*(last-i+1))
		if err != nil || len(parts) > 4 {
			return nil
		}
		for ; last >= i; last-- {
			bytes[last], number = byte(number), number>>8
		}
	}
	return []netip.Addr{netip.AddrFrom4(bytes)}
}
