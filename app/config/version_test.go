package config

import "testing"

func TestNewer(t *testing.T) {
	inOrder := []string{"0.0.0+20270101000000.fffffff", "0.0.0+20270102000000.0000000", "0.1.0-rc.1", "0.1.0", "0.1.0+20270301000000.abcdef0", "0.2.0", "0.10.0"}
	for i, a := range inOrder {
		for j, b := range inOrder {
			if Newer(a, b) != (i > j) {
				t.Errorf("Newer(%q, %q) = %v", a, b, Newer(a, b))
			}
		}
		if Newer(a, "dev") || Newer("dev", a) || Newer(a, "") {
			t.Errorf("%q is ordered against a build without a version", a)
		}
	}
}
