package changes

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"reins/app/api"
	"reins/app/git"
	"reins/thread"
)

// largestWhole is the most bytes of a file whose patch holds all of it.
const largestWhole = 1 << 20

var objectID = thread.Pattern(`^[0-9a-f]{40}([0-9a-f]{24})?$`)

// version is one side of a file. Its data is left out if it is too large.
type version struct {
	data []byte
	size int64
}

func (v version) binary() bool { return bytes.IndexByte(v.data[:min(len(v.data), 8000)], 0) >= 0 }

// image goes by the content and never the name, so that no SVG or HTML becomes one.
func (v version) image() string {
	kind := http.DetectContentType(v.data)
	if !v.binary() || !strings.HasPrefix(kind, "image/") {
		return ""
	}
	return "data:" + kind + ";base64," + base64.StdEncoding.EncodeToString(v.data)
}

func readBlob(ctx context.Context, g git.Git, side api.FileSide) (v version, err error) {
	if side.Mode == "" {
		return v, nil
	}
	if !objectID().MatchString(side.Blob) {
		return v, thread.Invalidf("`%s` is not the id of a file's content.", side.Blob)
	}
	size, err := g.Line(ctx, "cat-file", "-s", side.Blob)
	if err != nil {
		return v, err
	}
	if v.size, err = strconv.ParseInt(size, 10, 64); err == nil && v.size <= largest {
		v.data, err = g.Read(ctx, "cat-file", "blob", side.Blob)
	}
	return v, err
}

// describe says all but the patch, and whether there can be one.
func describe(before, after version) (content api.FileContent, isText bool) {
	content = api.FileContent{
		OldSize: before.size, NewSize: after.size, OldImage: before.image(), NewImage: after.image(),
		Binary: before.binary() || after.binary(), TooLarge: max(before.size, after.size) > largest,
	}
	return content, !content.Binary && !content.TooLarge
}

// show calls diff, with options, only if both sides are text files.
func show(file api.ChangedFile, before, after version, diff func(options ...string) ([]byte, error)) (api.FileContent, error) {
	content, isText := describe(before, after)
	switch {
	case !isText || bytes.Equal(before.data, after.data):
	case file.Binary: // The repository's attributes say so.
		content.Binary = true
	case before.size == 0 || after.size == 0 || file.Old.Mode == modeLink || file.New.Mode == modeLink:
		removed, oldLines := signed("-", before.data)
		added, newLines := signed("+", after.data)
		content.Patch = fmt.Sprintf("@@ -1,%d +1,%d @@\n%s%s", oldLines, newLines, removed, added)
	default:
		unchanged := largestWhole
		if max(before.size, after.size) > largestWhole {
			unchanged = 20
		}
		output, err := diff("--patch", "--histogram", "--text", "--no-color", "--no-ext-diff", "--no-textconv", "--unified="+strconv.Itoa(unchanged))
		if start := bytes.Index(output, []byte("\n@@ ")); start >= 0 {
			content.Patch = string(output[start+1:])
		}
		return content, err
	}
	return content, nil
}

// signed writes a text as lines of a patch.
func signed(sign string, text []byte) (patch string, lines int) {
	var out strings.Builder
	for line := range bytes.Lines(text) {
		out.WriteString(sign)
		out.Write(line)
		lines++
		if !bytes.HasSuffix(line, []byte("\n")) {
			out.WriteString("\n\\ No newline at end of file\n")
		}
	}
	return out.String(), lines
}

// BetweenBlobs shows a change whose two sides are in the repository that g runs in.
func BetweenBlobs(ctx context.Context, g git.Git, file api.ChangedFile) (api.FileContent, error) {
	before, oldErr := readBlob(ctx, g, file.Old)
	after, newErr := readBlob(ctx, g, file.New)
	if err := cmp.Or(oldErr, newErr); err != nil {
		return api.FileContent{}, err
	}
	return show(file, before, after, func(options ...string) ([]byte, error) {
		return g.Read(ctx, append([]string{"diff", file.Old.Blob, file.New.Blob}, options...)...)
	})
}

// InRepository shows a change of Uncommitted or Branch. Git compares the file on disk as it would commit it.
func InRepository(ctx context.Context, g git.Git, file api.ChangedFile) (api.FileContent, error) {
	before, err := readBlob(ctx, g, file.Old)
	var after version
	if err == nil && file.New.Mode != "" {
		after, err = readFile(g.Dir, file.Path, false)
	}
	if err != nil {
		return api.FileContent{}, err
	}
	return show(file, before, after, func(options ...string) (patch []byte, err error) {
		r, err := openRepository(ctx, g)
		if err != nil {
			return nil, err
		}
		err = r.withIndex(ctx, "", r.entry(modeFile, file.Old.Blob, file.Path), func(g git.Git) (err error) {
			patch, err = g.Read(ctx, append([]string{"diff-files"}, options...)...)
			return err
		})
		return patch, err
	})
}
