package rawcall

import (
	"encoding/base64"
	"encoding/json"
	"strings"
	"testing"
)

func TestASmallEventIsKeptAsItCame(t *testing.T) {
	const request, result = `{"z":[1,2.50,null,{}],"a":"<\u00e9>","n":12345678901234567890}`, `"done"`
	if got := Of([]byte(request), []byte(result)); got != `{"request":`+request+`,"result":`+result+`}` {
		t.Errorf("got %s", got)
	}
}

func TestALargeEventIsBoundedAndStillJSON(t *testing.T) {
	image := base64.StdEncoding.EncodeToString([]byte("\x89PNG\r\n\x1a\n" + strings.Repeat("pixels", 20)))
	for name, event := range map[string]string{
		"long":   `{"stdout":"` + strings.Repeat("é\\n", 1<<20) + `"}`,
		"wide":   `{"a":[` + strings.Repeat(`"line",`, 1<<18) + `0],"b":1}`,
		"deep":   strings.Repeat("[", 5000) + strings.Repeat("]", 5000),
		"key":    `{"` + strings.Repeat("k", 1<<20) + `":1}`,
		"images": `{"data":"` + image + `","url":"data:image/png;base64,` + image + `"}`,
	} {
		got := Bounded([]byte(event))
		if !json.Valid([]byte(got)) || len(got) > 20<<10 || !strings.Contains(got, "left out") || strings.Contains(got, image[:20]) {
			t.Errorf("%s gave %d bytes: %.200s", name, len(got), got)
		}
	}
}
