package files

import (
	"os"
	"testing"

	"reins/thread"
)

func TestAPatchAddsUpdatesMovesAndDeletes(t *testing.T) {
	s := newScene(t, map[string]string{"a": "one\ntwo\n", "run": "old\r\n", "gone": "bye\n", "again": "first\r\n", "kept": "stays\n"})
	s.must(os.Chmod(s.Path("run"), 0o750))
	s.must(os.Symlink("kept", s.Path("link")))
	s.gives("apply_patch", patching(`*** Add File: new/file
+fresh
+
*** Update File: a
-one
+1
*** Update File: a
-two
+2
*** Update File: run
*** Move to: bin/run
@@
-old
+new
*** Delete File: gone
*** Delete File: link
*** Delete File: again
*** Add File: again
+second
`), "Added new/file.\nUpdated a.\nUpdated a.\nMoved run to bin/run.\nDeleted gone.\nDeleted link.\nDeleted again.\nAdded again.")
	s.has(".", "a", "again", "bin", "kept", "new")
	for name, want := range map[string]string{"a": "1\n2\n", "new/file": "fresh\n\n", "bin/run": "new\r\n", "again": "second\r\n"} {
		s.holds(name, want)
	}
	if info, err := os.Stat(s.Path("bin/run")); err != nil || info.Mode() != 0o750 {
		t.Errorf("the moved file is %v, %v", info, err)
	}
	call := s.Proposals()[0].Call
	want := thread.FileDiff{Path: s.Path("run"), MovedTo: s.Path("bin/run"), Change: thread.FileUpdated, Patch: "@@ -1 +1 @@\n-old\n+new\n", Added: 1, Removed: 1}
	if len(call.Diffs) != 6 || len(call.Paths) != 7 || call.Diffs[2] != want {
		t.Errorf("proposed %+v", call)
	}
}

func TestHunksFindTheirPlace(t *testing.T) {
	const code = "class A:\n  def f():\n    x\nclass B:\n  def f():\n    x"
	for hunks, want := range map[string]string{
		"@@ class B:\n-    x\n+    y\n":                       "class A:\n  def f():\n    x\nclass B:\n  def f():\n    y",
		"@@ class A\n@@   def f():\n-    x\n+    y\n":         "class A:\n  def f():\n    y\nclass B:\n  def f():\n    x",
		"@@ class B:\n-class B:\n+class C:\n":                 "class A:\n  def f():\n    x\nclass C:\n  def f():\n    x",
		"@@\n-    x\n*** End of File\n":                       "class A:\n  def f():\n    x\nclass B:\n  def f():",
		"@@\n-    x\n+    1\n@@\n-    x\n+    2\n":            "class A:\n  def f():\n    1\nclass B:\n  def f():\n    2",
		"@@\n-class B:\n+b\n@@ -1,1 +1,1 @@\n-class A:\n+a\n": "a\n  def f():\n    x\nb\n  def f():\n    x",
		"@@\n+last\n":                            code + "\nlast",
		"@@ class B:\n+  z\n":                    "class A:\n  def f():\n    x\nclass B:\n  z\n  def f():\n    x",
		"@@ class B:\n def f():\n-  x\n+  y\n\n": "class A:\n  def f():\n    x\nclass B:\n  def f():\n    y",
	} {
		s := newScene(t, map[string]string{"f": code})
		s.ok("apply_patch", patching("*** Update File: f\n"+hunks))
		s.holds("f", want)
	}
	s := newScene(t, map[string]string{"f": code, "other": "x"})
	for section, words := range map[string]string{
		"*** Update File: f\n-    x\n+    y\n":              "hunk 1 matches 2 places, starting on line 3, 6",
		"*** Update File: f\n@@ def f():\n-    x\n":         "2 places",
		"*** Update File: f\n@@ class C:\n-    x\n":         "@@ line that is not in the file",
		"*** Update File: f\n class B:\n-  def g():\n":      "differ at line 5",
		"*** Update File: f\n-class A:\n@@\n-class A:\n+\n": "overlaps hunk 1",
		"*** Update File: f\nclass A:\n":                    "line 5 of the patch must start with",
		"*** Update File: f\n*** Move to: other\n":          "other already exists",
		"*** Update File: f\n":                              "no hunk",
		"*** Add File: other\n+y\n":                         "have not read",
		"*** Delete File: absent\n":                         "does not exist",
		"*** Delete File: .\n":                              "folder",
		"*** Rename File: f\n":                              "line 4 of the patch should be",
	} {
		s.fails("apply_patch", patching("*** Add File: new\n+x\n"+section), words)
	}
	s.fails("apply_patch", args{"patch": "*** Begin Patch\n*** Add File: new\n+cut off"}, "*** End Patch")
	s.has(".", "f", "other")
	s.holds("f", code)
}

func TestAPatchThatFailsMidwayIsTakenBack(t *testing.T) {
	s := newScene(t, map[string]string{"a": "one\n", "gone": "bye\n"})
	// The last file needs a folder where the patch itself puts a file.
	s.fails("apply_patch", patching("*** Delete File: gone\n*** Update File: a\n-one\n+1\n*** Add File: x/y\n+y\n*** Add File: x/y/z\n+z\n"), "not a folder", "as it was")
	s.has(".", "a", "gone")
	s.holds("a", "one\n")
}
