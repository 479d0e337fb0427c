//! Requests to real servers on loopback.

use super::Reply;

/// A client that need not spend time on reading the system's certificates.
pub fn http_client() -> reqwest::Client {
    reqwest::Client::builder().tls_certs_only([]).no_proxy().build().unwrap()
}

pub async fn exchange(
    client: &reqwest::Client,
    method: &str,
    url: String,
    headers: &[(&str, &str)],
    body: impl ToString,
) -> reqwest::Result<Reply> {
    let request = client.request(method.parse().unwrap(), url);
    let request =
        headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
    let response = request.body(body.to_string()).send().await?;
    let (status, headers) = (response.status().as_u16(), response.headers().clone());
    Ok(Reply { status, headers, text: response.text().await? })
}
