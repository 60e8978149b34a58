package thread

import "testing"

func TestWording(t *testing.T) {
	for got, want := range map[string]string{
		Count(1, "file"):                      "1 file",
		Count(0, "file"):                      "0 files",
		Code("ééé-ààà", 4):                    "`éé…àà`",
		Paths([]string{"a", "b"}, 2):          "`a`, `b`",
		Paths([]string{"a`\nb", "c", "d"}, 1): "`a' b` and 2 more",
		JSON([]string{"<a>&\n"}):              `["<a>&\n"]`,
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
