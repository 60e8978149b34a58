package web

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"runtime/metrics"
	"slices"
	"strings"
	"time"

	"github.com/JohannesKaufmann/dom"
	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"golang.org/x/net/html"
)

// A small page can grow without bound: an indent is repeated on every line in it, the page's URL in every link,
// and an unclosed tag with its attributes in every later paragraph.
const (
	deepestIndent = 8
	longestBase   = 300
	largestTree   = 256 << 20
	slowest       = 15 * time.Second
)

var errTooComplex = errors.New("it is too complex")

// frugalReader stops the parser, which has no limit of its own, once the process has allocated that much.
type frugalReader struct {
	io.Reader
	limit uint64
}

func (r frugalReader) Read(p []byte) (int, error) {
	if allocated() > r.limit {
		return 0, errTooComplex
	}
	return r.Reader.Read(p[:min(len(p), 4096)])
}

func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// markdown converts a page, or only its main part if it marks one.
func markdown(ctx context.Context, page string, target *url.URL) (string, error) {
	root, err := html.Parse(frugalReader{strings.NewReader(page), allocated() + largestTree})
	if err != nil {
		return "", err
	}
	if mains := dom.FindAllNodes(root, func(node *html.Node) bool { return dom.NodeName(node) == "main" }); len(mains) == 1 {
		root = mains[0]
	}
	if simplify(root, 0) > 2*largestBody {
		return "", errTooComplex
	}
	ctx, cancel := context.WithTimeoutCause(ctx, slowest, errTooComplex)
	defer cancel()
	c := converter.NewConverter(converter.WithEscapeMode(converter.EscapeModeDisabled), converter.WithPlugins(base.NewBasePlugin(), commonmark.NewCommonmarkPlugin()))
	for _, tag := range []string{"svg", "template"} {
		c.Register.TagType(tag, converter.TagTypeRemove, converter.PriorityStandard)
	}
	c.Register.RendererFor("tr", converter.TagTypeBlock, renderRow, converter.PriorityEarly)
	c.Register.Renderer(func(converter.Context, converter.Writer, *html.Node) converter.RenderStatus {
		if ctx.Err() != nil {
			return converter.RenderSuccess
		}
		return converter.RenderTryNext
	}, converter.PriorityEarly-1)
	var options []converter.ConvertOptionFunc
	if len(target.String()) <= longestBase {
		options = append(options, converter.WithDomain(target.String()))
	}
	text, err := c.ConvertNode(root, options...)
	return string(text), cmp.Or(context.Cause(ctx), err)
}

// simplify drops embedded images and flattens deep indents. It returns the size of the attributes that remain.
func simplify(node *html.Node, indent int) (size int) {
	if name := dom.NodeName(node); name == "ul" || name == "ol" || name == "blockquote" {
		if indent++; indent > deepestIndent {
			node.Data = "div"
		}
	}
	node.Attr = slices.DeleteFunc(node.Attr, func(a html.Attribute) bool { return strings.HasPrefix(a.Val, "data:") })
	for _, attribute := range node.Attr {
		size += len(attribute.Val)
	}
	for child := range node.ChildNodes() {
		size += simplify(child, indent)
	}
	return size
}

// renderRow takes any cell. The library's tables give up on a cell of several lines, and pad to the widest row.
func renderRow(ctx converter.Context, w converter.Writer, row *html.Node) converter.RenderStatus {
	_, _ = w.WriteString("\n|") // The writer is a buffer.
	for _, cell := range dom.AllChildElements(row) {
		var text bytes.Buffer
		ctx.RenderChildNodes(ctx, &text, cell)
		_, _ = fmt.Fprintf(w, " %s |", bytes.TrimSpace(text.Bytes()))
	}
	return converter.RenderSuccess
}
