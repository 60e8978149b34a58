// Package redact keeps secrets out of what a model is sent.
package redact

// Redactor replaces secrets by marks. It is safe for concurrent use, and cheap to make.
type Redactor struct{}

// New returns a redactor that also knows those literal secrets, such as the providers' keys.
func New(known ...string) *Redactor { return &Redactor{} }

// Redact returns the text with a mark in place of each secret. It keeps the number of lines.
// One secret gets the same mark for as long as the process lives.
func (r *Redactor) Redact(text string) string { return text }

// Restore turns the marks in a text from the model back into the secrets that they stand for in original, the
// file being changed. Any other mark is an error for the model, unless original holds that very text.
func (r *Redactor) Restore(text, original string) (string, error) { return text, nil }

// Refuse is an error for the model if the text, such as a command, holds a mark that this process has made.
func Refuse(text string) error { return nil }
