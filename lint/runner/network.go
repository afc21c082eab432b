package runner

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/youmark/pkcs8"

	"mcplint/lint/machine"
	"mcplint/lint/source"
	"mcplint/schema"
)

// Network holds the proxy and TLS settings that Claude Code takes from environment variables.
type Network struct {
	env machine.Environment
	dir string
	// faults describe the variables that are ignored because their files cannot be used.
	faults []string
}

// NewNetwork reads the variables of a launch.
func NewNetwork(launch *machine.Launch) *Network { return &Network{env: launch.Env, dir: launch.Dir} }

// Transport returns an HTTP transport with those settings.
func (n *Network) Transport() *http.Transport {
	n.faults = nil
	return &http.Transport{Proxy: n.proxy, ForceAttemptHTTP2: true, TLSClientConfig: &tls.Config{
		RootCAs:            n.authorities(),
		Certificates:       n.clientCertificates(),
		InsecureSkipVerify: n.env.Get("NODE_TLS_REJECT_UNAUTHORIZED") == "0",
	}}
}

// Describe describes a failed request to target. It leaves out the URL, which may hold secrets.
func (n *Network) Describe(target string, err error) string {
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err
	}
	text := err.Error() + n.Hint(target)
	if errors.As(err, new(x509.UnknownAuthorityError)) {
		text += "; name its authority's certificate in NODE_EXTRA_CA_CERTS"
	}
	return text
}

// Hint returns a suffix for an error message: the proxy in use, and any certificate files that were ignored.
func (n *Network) Hint(target string) (text string) {
	address, err := url.Parse(target)
	if err != nil {
		return ""
	}
	if name := n.proxyVariable(address); name != "" {
		text = "; the request goes through the proxy of " + name
	}
	for _, fault := range n.faults {
		text += "; " + fault
	}
	return text
}

// proxy is not http.ProxyFromEnvironment, which chooses by the scheme and never sends loopback through a proxy.
func (n *Network) proxy(request *http.Request) (*url.URL, error) {
	name := n.proxyVariable(request.URL)
	if name == "" {
		return nil, nil
	}
	proxy, err := url.Parse(n.env.Get(name))
	if err != nil || proxy.Host == "" {
		return nil, fmt.Errorf("%s is not a URL with a scheme", name)
	}
	return proxy, nil
}

func (n *Network) proxyVariable(address *url.URL) string {
	exceptions := strings.Fields(strings.ReplaceAll(cmp.Or(n.env.Get("no_proxy"), n.env.Get("NO_PROXY")), ",", " "))
	if slices.ContainsFunc(exceptions, func(exception string) bool { return exempts(exception, address) }) {
		return ""
	}
	for _, name := range schema.ProxyVariables {
		if n.env.Get(name) != "" {
			return name
		}
	}
	return ""
}

// exempts reports whether an item of NO_PROXY covers an address: all, a range, or a domain with an optional port.
func exempts(exception string, address *url.URL) bool {
	host := strings.ToLower(address.Hostname())
	if block, err := netip.ParsePrefix(exception); err == nil {
		ip, _ := netip.ParseAddr(host)
		return block.Contains(ip)
	}
	domain := "." + strings.TrimLeft(strings.ToLower(exception), "*.")
	return exception == "*" || strings.HasSuffix("."+host, domain) ||
		strings.HasSuffix("."+HostAndPort(address), domain)
}

// authorities returns the system's root certificates plus those that variables add, or nil if they add none.
func (n *Network) authorities() *x509.CertPool {
	var pool *x509.CertPool
	for _, name := range []string{"NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE"} {
		text := n.read(name)
		if text == nil {
			continue
		}
		if pool == nil {
			system, _ := x509.SystemCertPool()
			pool = cmp.Or(system, x509.NewCertPool())
		}
		if !pool.AppendCertsFromPEM(text) {
			n.faults = append(n.faults, "the file of "+name+" holds no certificate in PEM")
		}
	}
	return pool
}

func (n *Network) clientCertificates() []tls.Certificate {
	certificate, key := n.read("CLAUDE_CODE_CLIENT_CERT"), n.read("CLAUDE_CODE_CLIENT_KEY")
	if certificate == nil || key == nil {
		return nil
	}
	var pair tls.Certificate
	key, err := decryptKey(key, n.env.Get("CLAUDE_CODE_CLIENT_KEY_PASSPHRASE"))
	if err == nil {
		pair, err = tls.X509KeyPair(certificate, key)
	}
	if err != nil {
		n.faults = append(n.faults, "the client certificate cannot be used: "+err.Error())
		return nil
	}
	return []tls.Certificate{pair}
}

func decryptKey(text []byte, passphrase string) ([]byte, error) {
	block, _ := pem.Decode(text)
	if block == nil || block.Type != "ENCRYPTED PRIVATE KEY" {
		return text, nil
	}
	key, err := pkcs8.ParsePKCS8PrivateKey(block.Bytes, []byte(passphrase))
	if err != nil {
		return nil, err
	}
	plain, err := x509.MarshalPKCS8PrivateKey(key)
	return pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: plain}), err
}

// read gives the file that a variable names, or nil.
func (n *Network) read(name string) []byte {
	path := n.env.Get(name)
	if path == "" {
		return nil
	}
	file, err := source.Disk{}.Read(source.Absolute(n.dir, path), source.MaxSize)
	if err != nil {
		n.faults = append(n.faults, fmt.Sprintf("the file of %s cannot be read: %v", name, source.Cause(err)))
		return nil
	}
	return []byte(file.Text)
}

// HostAndPort spells out the default port, and ignores the case of the host.
func HostAndPort(address *url.URL) string {
	port := "80"
	if address.Scheme == "https" || address.Scheme == "wss" {
		port = "443"
	}
	return strings.ToLower(address.Hostname()) + ":" + cmp.Or(address.Port(), port)
}
