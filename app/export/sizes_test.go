package export

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestAnUploadIsTakenUpToTheLimit(t *testing.T) {
	const limit = 64 << 10
	for _, declared := range []bool{true, false} {
		for _, size := range []int{limit, limit + 1} {
			upload := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(strings.Repeat("x", size)))
			if !declared {
				upload.ContentLength = -1
			}
			var kept strings.Builder
			err := Spool(&kept, upload, limit)
			if refused := err != nil && strings.Contains(err.Error(), "larger than 64 KB"); refused != (size > limit) || !refused && kept.Len() != size {
				t.Errorf("of %d bytes (declared: %t), %d were kept: %v", size, declared, kept.Len(), err)
			}
		}
	}
}

func TestEachEntryIsReadUpToTheLimit(t *testing.T) {
	const limit = 64 << 10
	entry := func(size int) string { return `["` + strings.Repeat("x", size-4) + `"]` }
	decoder := boundedDecoder(strings.NewReader(entry(limit)+entry(limit)+entry(limit+1)), limit)
	for i := range 3 {
		err := decoder.Decode(new([]string))
		if (err != nil) != (i == 2) || err != nil && !strings.Contains(err.Error(), "larger than 64 KB") {
			t.Errorf("entry %d: %v", i, err)
		}
	}
}
