package attachments

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/disintegration/imaging"

	"reins/store"
	"reins/thread"
)

func newShelf(t *testing.T) Shelf {
	s, err := store.Open(filepath.Join(t.TempDir(), "test.db"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return Shelf{Dir: t.TempDir(), Store: s}
}

func pngOf(width, height int) []byte {
	var encoded bytes.Buffer
	_ = png.Encode(&encoded, image.NewGray(image.Rect(0, 0, width, height)))
	return encoded.Bytes()
}

func TestAnImageIsMadeFitForAModel(t *testing.T) {
	wide, err := newShelf(t).Add("", "mislabelled.jpg", bytes.NewReader(pngOf(9000, 90)))
	if err != nil || !wide.Image || wide.MediaType != "image/png" || filepath.Base(wide.Path) != "mislabelled.png" {
		t.Fatalf("got %+v, %v", wide, err)
	}
	if kept, err := imaging.Open(wide.Path); err != nil || kept.Bounds().Size() != image.Pt(2000, 20) {
		t.Errorf("the image was not scaled down: %v", err)
	}
}

func TestWhatAModelWouldRejectIsRefused(t *testing.T) {
	whole := pngOf(300, 300)
	for cause, content := range map[string][]byte{"is empty": nil, "cannot be read": whole[:len(whole)/2], "larger than 50 MB": make([]byte, thread.LargestAttachment+1)} {
		if _, err := newShelf(t).Add("", "a.png", bytes.NewReader(content)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
}

func TestANameCannotLeaveTheShelf(t *testing.T) {
	shelf := newShelf(t)
	for name, file := range map[string]string{"../../up.txt": "up.txt", `C:\a\b.txt`: "b.txt", "..": "file", "résumé $(id).txt": "résumé_id_.txt"} {
		added, err := shelf.Add("", name, strings.NewReader("text"))
		if err != nil || added.Path != filepath.Join(shelf.Dir, added.ID, file) {
			t.Errorf("%q gave %+v, %v", name, added, err)
		}
	}
}

func TestTidyKeepsAFreshUploadAndDeletesThoseOfAGoneThread(t *testing.T) {
	shelf := newShelf(t)
	fresh, _ := shelf.Add("", "a", strings.NewReader("text"))
	orphan, _ := shelf.Add("gone", "b", strings.NewReader("text"))
	err := shelf.Tidy()
	_, freshErr := os.Stat(fresh.Path)
	if left, _ := os.ReadDir(shelf.Dir); err != nil || freshErr != nil || orphan.ID == "" || len(left) != 1 {
		t.Errorf("got %v, %v and the folders %v", err, freshErr, left)
	}
}
