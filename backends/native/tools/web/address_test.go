package web

import (
	"net/url"
	"slices"
	"strings"
	"testing"
)

// Nothing here is looked up or dialled.
func TestWhichHostsArePublic(t *testing.T) {
	for want, hosts := range map[string]string{
		"private": `127.0.0.1 127.1 2130706433 0x7f.1 0177.0.0.1 0 0.0.0.0 127.0.0.1. １２７。０。０。１ LocalHost. app.localhost 10.1.2.3 172.16.0.1
			192.168.1.1 169.254.0.9 100.64.0.1 198.18.0.1 224.0.0.1 255.255.255.255 [::] [::1] [::ffff:10.0.0.1] [::10.0.0.1] [64:ff9b::10.0.0.1]
			[64:ff9b:1::1] [2002:a00:1::] [2001::1] [fd00::1] [fe80::1%25eth0] [fec0::1] [ff02::1]`,
		"public": `93.184.216.34 1572395042 172.32.0.1 100.128.0.1 [2606:2800::1] [::ffff:93.184.216.34] [64:ff9b::93.184.216.34]`,
		"a name": `example.org 1.2.3.4.5 256.0.0.1 localhost.example.org my_service bücher.example`,
	} {
		for host := range strings.FieldsSeq(hosts) {
			target, err := parse(&url.URL{}, "http://"+host+":8080/")
			if err != nil {
				t.Fatal(err)
			}
			got := "private"
			if addresses := literal(target.Hostname()); addresses == nil {
				got = "a name"
			} else if slices.ContainsFunc(addresses, public) {
				got = "public"
			}
			if got != want {
				t.Errorf("%s is taken for %s", host, got)
			}
		}
	}
}
