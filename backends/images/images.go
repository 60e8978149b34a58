// Package images makes an image one that the model APIs accept.
package images

import (
	"bytes"
	"fmt"
	"image"
	"image/color"

	"github.com/disintegration/imaging"
	_ "golang.org/x/image/webp" // Registers the decoder; imaging brings the others.
)

// What the model APIs take, with many images in one request.
const (
	longestSide  = 2000
	largestImage = 3 << 20
	mostPixels   = 200_000_000
)

// Extensions has the media types that models accept.
var Extensions = map[string]string{"image/png": ".png", "image/jpeg": ".jpg", "image/gif": ".gif", "image/webp": ".webp"}

// Fit decodes an image whole, since one bad image in a context fails every later turn, and scales it down if need be.
func Fit(data []byte, mediaType string) ([]byte, string, error) {
	if mediaType == "image/png" {
		data = withoutDamagedExtras(data)
	}
	size, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, "", err
	}
	if size.Width*size.Height > mostPixels {
		return nil, "", fmt.Errorf("%d by %d pixels are too many", size.Width, size.Height)
	}
	picture, err := imaging.Decode(bytes.NewReader(data), imaging.AutoOrientation(true))
	if err != nil || max(size.Width, size.Height) <= longestSide && len(data) <= largestImage {
		return data, mediaType, err
	}
	picture = imaging.Fit(picture, longestSide, longestSide, imaging.Linear)
	var encoded bytes.Buffer
	if mediaType != "image/jpeg" {
		if err := imaging.Encode(&encoded, picture, imaging.PNG); err != nil || encoded.Len() <= largestImage {
			return encoded.Bytes(), "image/png", err
		}
		encoded.Reset()
	}
	onWhite := imaging.Overlay(imaging.New(picture.Bounds().Dx(), picture.Bounds().Dy(), color.White), picture, image.Point{}, 1)
	err = imaging.Encode(&encoded, onWhite, imaging.JPEG, imaging.JPEGQuality(80))
	return encoded.Bytes(), "image/jpeg", err
}
