package formats

import (
	"crypto/sha256"
	"database/sql"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	_ "modernc.org/sqlite"

	"reins/tests/stage"
)

// anyRoot stands for a stage's root in a sample.
const anyRoot = "/STAGE"

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// scripts returns the paths of the migrations, in order.
func scripts() []string {
	return must(filepath.Glob(filepath.Join(stage.Repository(), "store", "migrations", "*.sql")))
}

// sums is what sha256sum prints for the scripts that make a format.
func sums(format int) (text string) {
	for _, path := range scripts()[:min(format, len(scripts()))] {
		script := strings.ReplaceAll(string(must(os.ReadFile(path))), "\r\n", "\n")
		text += fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(script)), filepath.Base(path))
	}
	return text
}

// sample is a folder in testdata, by its format.
type sample int

func samples() (all []sample) {
	for _, entry := range must(os.ReadDir("testdata")) {
		var s sample
		must(fmt.Sscanf(entry.Name(), "format%d", &s))
		all = append(all, s)
	}
	return all
}

func (s sample) path(name string) string {
	return filepath.Join("testdata", fmt.Sprint("format", int(s)), name)
}

func (s sample) read(name, root string) string {
	return strings.ReplaceAll(string(must(os.ReadFile(s.path(name)))), anyRoot, root)
}

func (s sample) write(name, root, text string) {
	check(stage.WriteFiles(".", map[string]string{s.path(name): strings.ReplaceAll(text, root, anyRoot)}))
}

// file is one beside the database. It has Bytes only if it is not text.
type file struct {
	Text  string `json:"text,omitempty"`
	Bytes []byte `json:"bytes,omitempty"`
}

// unpack writes the sample's files below a stage's root.
func (s sample) unpack(root, database string) {
	var files map[string]file
	check(json.Unmarshal([]byte(s.read("files.json", root)), &files))
	for name, f := range files {
		if strings.HasSuffix(name, "/") {
			check(os.MkdirAll(filepath.Join(root, name), 0o700))
		} else {
			check(stage.WriteFiles(root, map[string]string{name: f.Text + string(f.Bytes)}))
		}
	}
	check(create(database, s.read("reins.sql", root)).Close())
}

// connect opens a database with no regard to its format.
func connect(path string) *sql.DB {
	db := must(sql.Open("sqlite", path+"?_pragma=synchronous(0)"))
	db.SetMaxOpenConns(1)
	return db
}

func create(path, script string) *sql.DB {
	db := connect(path)
	must(db.Exec("PRAGMA auto_vacuum = INCREMENTAL; BEGIN;" + script + "\n;COMMIT"))
	return db
}

func column(db *sql.DB, query string, args ...any) (values []string) {
	rows := must(db.Query(query, args...))
	defer rows.Close()
	for rows.Next() {
		var value string
		check(rows.Scan(&value))
		values = append(values, value)
	}
	check(rows.Err())
	return values
}

// tablesOf names those that hold rows, the search index's own among them.
func tablesOf(db *sql.DB) []string {
	return column(db, "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type IN ('table', 'shadow') AND name != 'sqlite_schema' ORDER BY name")
}

// columnsOf leaves out the computed ones.
func columnsOf(db *sql.DB, table string) []string {
	return column(db, "SELECT name FROM pragma_table_info(?, 'main')", table)
}

// dump is a script that makes the database again. Triggers come last, so that no row is counted twice.
func dump(db *sql.DB) string {
	const schema = "SELECT sql || ';' FROM sqlite_schema WHERE sql NOT NULL AND name NOT LIKE 'sqlite_%' AND name NOT IN (SELECT name FROM pragma_table_list WHERE type = 'shadow') AND "
	lines := column(db, schema+"type = 'table'")
	for _, table := range tablesOf(db) {
		values := `quote("` + strings.Join(columnsOf(db, table), `") || ',' || quote("`) + `")`
		lines = append(lines, "DELETE FROM "+table+";")
		lines = append(lines, column(db, fmt.Sprintf("SELECT 'INSERT INTO %s VALUES (' || %s || ');' FROM %[1]s NOT INDEXED", table, values))...)
	}
	lines = append(lines, column(db, schema+"type != 'table' ORDER BY type = 'trigger', rowid")...)
	return strings.Join(append(lines, column(db, "SELECT 'PRAGMA user_version = ' || user_version || ';' FROM pragma_user_version")...), "\n") + "\n"
}

// filesIn returns the content of each file below a folder by its path from there. A file may vanish meanwhile.
func filesIn(dir string) map[string]string {
	files := map[string]string{}
	check(fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, _ error) error {
		if data, err := os.ReadFile(filepath.Join(dir, name)); err == nil {
			files[name] = string(data)
		}
		return nil
	}))
	return files
}
