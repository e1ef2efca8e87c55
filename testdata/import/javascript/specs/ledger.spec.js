import page from '../pages/ledger.page.js'
const { post } = require('../pages/ids')

const press = async (name) => driver.elementByName(name).click()

describe('ledger', () => {
    it('posts', async function () {
        await page.openTab('Zqcanary journal')
        await $(post).click()
        await press("Zqcanary it's done")
        await By2.nativeAccessibilityId(`undo`).click()
        await driver.findElement('class name', 'Toast')
        document.getElementById('summary')
    })
})
