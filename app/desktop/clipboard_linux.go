//go:build desktop || dev

package desktop

/*
#cgo pkg-config: gtk+-3.0
#include <gtk/gtk.h>

static gboolean readURIs(gpointer answers) {
	gchar **uris = gtk_clipboard_wait_for_uris(gtk_clipboard_get(GDK_SELECTION_CLIPBOARD));
	g_async_queue_push(answers, uris ? g_strjoinv(" ", uris) : g_strdup(""));
	g_strfreev(uris);
	return G_SOURCE_REMOVE;
}

// GTK may be called only from its main loop.
static gpointer copiedURIs(void) {
	GAsyncQueue *answers = g_async_queue_new();
	g_idle_add(readURIs, answers);
	gpointer uris = g_async_queue_pop(answers);
	g_async_queue_unref(answers);
	return uris;
}
*/
import "C"

import (
	"net/url"
	"strings"
)

// copiedFiles returns the paths of the files on the clipboard. The web view would give only the first.
func copiedFiles() []string {
	uris := C.copiedURIs()
	defer C.g_free(uris)
	paths := []string{}
	for uri := range strings.FieldsSeq(C.GoString((*C.char)(uris))) {
		if address, err := url.Parse(uri); err == nil && address.Scheme == "file" {
			paths = append(paths, address.Path)
		}
	}
	return paths
}
