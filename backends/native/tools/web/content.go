package web

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"reins/backends/images"
	"reins/backends/native/llm"
	"reins/backends/native/tools"
	"reins/thread"
)

const longestFailure = 2000

func (r *reply) result(ctx context.Context, target *url.URL, raw bool) (tools.Result, error) {
	// Servers label source files as anything, and pages of errors as images.
	sniffed := http.DetectContentType(r.body)
	if r.ok && images.Extensions[sniffed] != "" {
		return r.image(sniffed)
	}
	text, err := r.text(ctx, target, sniffed, raw)
	if !r.ok {
		return tools.Result{Text: strings.TrimSpace("HTTP " + r.status + "\n\n" + thread.Head(text, longestFailure)), Failed: true, Repeatable: true}, nil
	}
	if r.cut {
		text += fmt.Sprintf("\n\n[Only the first %d MB were fetched.]", largestBody>>20)
	} else if strings.TrimSpace(text) == "" {
		text = "HTTP " + r.status + ", with no text. A page may need scripts to show any."
	}
	return tools.Result{Text: text, Repeatable: true}, err
}

func (r *reply) image(mediaType string) (tools.Result, error) {
	if r.cut {
		return tools.Result{}, fmt.Errorf("the image is larger than %d MB", largestBody>>20)
	}
	data, mediaType, err := images.Fit(r.body, mediaType)
	if err != nil {
		return tools.Result{}, fmt.Errorf("the image cannot be read: %w", err)
	}
	return tools.Result{Text: "An image (" + mediaType + ").", Images: []llm.Image{{MediaType: mediaType, Data: data}}}, nil
}

func (r *reply) text(ctx context.Context, target *url.URL, sniffed string, raw bool) (string, error) {
	if !strings.HasPrefix(sniffed, "text/") && (!utf8.Valid(r.body) || bytes.IndexByte(r.body, 0) >= 0 || sniffed == "application/pdf") {
		return "", fmt.Errorf("it is %s, and fetch reads only pages, text and images. To work with the file, download it with a command", sniffed)
	}
	encoding, _, certain := charset.DetermineEncoding(r.body, r.contentType)
	// The library judges by the first kilobyte, and takes plain ASCII there for Windows-1252.
	if !certain && len(bytes.ToValidUTF8(r.body, nil)) >= len(r.body)-r.torn() {
		encoding = unicode.UTF8
	}
	text, _, err := transform.String(unicode.BOMOverride(encoding.NewDecoder()), string(r.body))
	if kind, _, _ := strings.Cut(strings.ToLower(cmp.Or(r.contentType, sniffed)), ";"); err != nil || raw || !strings.Contains(kind, "html") {
		return text, err
	}
	if text, err = markdown(ctx, text, target); err != nil {
		return "", fmt.Errorf("the page cannot be converted: %w. Fetch it with raw", err)
	}
	return text, nil
}

// torn is how many bytes at the body's end may be part of a character.
func (r *reply) torn() int {
	if r.cut {
		return utf8.UTFMax - 1
	}
	return 0
}
