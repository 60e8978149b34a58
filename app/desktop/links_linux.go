//go:build desktop || dev

package desktop

/*
#cgo !webkit2_41 pkg-config: webkit2gtk-4.0
#cgo webkit2_41 pkg-config: webkit2gtk-4.1
#include <webkit2/webkit2.h>

static const gchar *addressOf(WebKitNavigationAction *action) {
	return webkit_uri_request_get_uri(webkit_navigation_action_get_request(action));
}

// It opens no web view, and returns none.
static GtkWidget *handToPage(WebKitWebView *view, WebKitNavigationAction *action) {
	gchar *encoded = g_uri_escape_string(addressOf(action), NULL, FALSE);
	gchar *script = g_strdup_printf("dispatchEvent(new CustomEvent('native-link', {detail: decodeURIComponent('%s')}))", encoded);
	webkit_web_view_evaluate_javascript(view, script, -1, NULL, NULL, NULL, NULL, NULL);
	g_free(script);
	g_free(encoded);
	return NULL;
}

static gboolean decide(WebKitWebView *view, WebKitPolicyDecision *decision, WebKitPolicyDecisionType type) {
	if (type == WEBKIT_POLICY_DECISION_TYPE_RESPONSE) return FALSE;
	WebKitNavigationAction *action = webkit_navigation_policy_decision_get_navigation_action(WEBKIT_NAVIGATION_POLICY_DECISION(decision));
	if (g_str_has_prefix(addressOf(action), "wails:")) return FALSE;
	handToPage(view, action);
	webkit_policy_decision_ignore(decision);
	return TRUE;
}

// A link's menu keeps what works here: there is no second window, and no download.
static gboolean trimMenu(WebKitWebView *view, WebKitContextMenu *menu, GdkEvent *event, WebKitHitTestResult *hit) {
	if (!webkit_hit_test_result_context_is_link(hit)) return FALSE;
	if (g_str_has_prefix(webkit_hit_test_result_get_link_uri(hit), "wails:")) return TRUE;
	webkit_context_menu_remove_all(menu);
	webkit_context_menu_append(menu, webkit_context_menu_item_new_from_stock_action(WEBKIT_CONTEXT_MENU_ACTION_OPEN_LINK));
	webkit_context_menu_append(menu, webkit_context_menu_item_new_from_stock_action(WEBKIT_CONTEXT_MENU_ACTION_COPY_LINK_TO_CLIPBOARD));
	return FALSE;
}

static void guard(GtkWidget *widget, gpointer unused) {
	if (WEBKIT_IS_WEB_VIEW(widget)) {
		g_signal_connect(widget, "decide-policy", G_CALLBACK(decide), NULL);
		g_signal_connect(widget, "create", G_CALLBACK(handToPage), NULL);
		g_signal_connect(widget, "context-menu", G_CALLBACK(trimMenu), NULL);
	} else if (GTK_IS_CONTAINER(widget)) {
		gtk_container_foreach(GTK_CONTAINER(widget), guard, NULL);
	}
}

static gboolean guardAll(gpointer unused) {
	GList *windows = gtk_window_list_toplevels();
	g_list_foreach(windows, (GFunc)guard, NULL);
	g_list_free(windows);
	return G_SOURCE_REMOVE;
}

static void guardSoon(void) { g_idle_add(guardAll, NULL); }
*/
import "C"

// stayOnPage refuses every navigation away from the app, and hands its address to the page to open in the browser.
func stayOnPage() { C.guardSoon() }
